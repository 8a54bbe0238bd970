package dev.cobtab;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> ORDER = List.of(
            "diagnostic",
            "table",
            "table.sort",
            "io",
            "copybook",
            "copybook.cobol",
            "copybook.db2",
            "copybook.ims",
            "record",
            "codec.word",
            "codec.bidi",
            "codec",
            "codec.db2",
            "expr.syntax",
            "expr.node",
            "expr",
            "pipeline",
            "format",
            "format.text",
            "format.parquet.encoding",
            "format.parquet",
            "format.postgres",
            "format.sqlite",
            "format.login",
            "format.jdbc",
            "format.jdbc.ledger",
            "format.jdbc.read",
            "format.jdbc.bulk",
            "format.jdbc.load",
            "format.jdbc.link",
            "format.merge",
            "mapping.rules",
            "mapping.plan",
            "mapping.decode",
            "mapping.encode",
            "reshape",
            "probe",
            "spec",
            "option",
            "inspection",
            "kernel",
            "read",
            "compare",
            "manifest",
            "run",
            "store",
            "omission",
            "command.inspect",
            "command.convert",
            "command.verify",
            "command.encode",
            "command.flow",
            "command.compare.side",
            "command.compare",
            "migration",
            "signoff",
            "handover.jcl",
            "handover.cobol",
            "handover",
            "survey",
            "report",
            "command.migrate",
            "command.survey",
            "job",
            "spark",
            "cli");
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.cobtab");

    private static void forbid(String user, List<String> used) {
        noClasses()
                .that()
                .resideInAPackage("dev.cobtab." + user)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        used.stream().map(name -> "dev.cobtab." + name).toArray(String[]::new))
                .check(PRODUCT);
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        assertThat(PRODUCT.stream()
                        .map(type -> type.getPackageName().substring("dev.cobtab.".length()))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(ORDER);
        for (int i = 0; i < ORDER.size() - 1; i++) {
            forbid(ORDER.get(i), ORDER.subList(i + 1, ORDER.size()));
        }
    }

    @Test
    void framingKnowsNoFieldsAndFormatsKnowNoCobol() {
        forbid("record", List.of("copybook.."));
        forbid("format..", List.of("copybook..", "record", "codec", "mapping..", "probe"));
    }

    @Test
    void noPackageGrowsPastThirtyFiles() {
        Map<String, Long> files = PRODUCT.stream()
                .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(type -> type.getPackageName(), Collectors.counting()));
        assertThat(files).allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(30));
    }
}
