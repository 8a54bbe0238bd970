package dev.cobtab.command.survey;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cobtab.RandomHandover;
import dev.cobtab.Scenario;
import dev.cobtab.ScenarioBase;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case has two layouts that suit the bytes alike, so that only the members can say which is right. */
class SurveyTest extends ScenarioBase {
    private static final String PAY =
            "       01 PAY-REC.\n         05 PAY-ID PIC 9(4).\n         05 PAY-NAME PIC X(8).\n         05 PAY-SUM PIC 9(4)V99.\n";
    private static final String RATE = PAY.replace("PAY", "RATE").replace("9(4)V99", "9(3)V999");
    private static final String READS_PAY =
            "FD F. 01 BUFFER PIC X(18). WORKING-STORAGE SECTION. COPY PAY. COPY RATE. PROCEDURE DIVISION. READ F INTO PAY-REC.";
    private static final String RUN = "//RUN EXEC PGM=PROG\n//IN DD DSN=";

    private String yaml = "";

    @BeforeEach
    void writeFiles() {
        s.file("h/PAY.cpy", PAY).file("h/RATE.cpy", RATE);
        records("APP.INPUT", n -> digits(1000 + 7 * n, 4) + "QUAY    " + digits(n * 7919 % 100_000, 6));
        program("PROG", READS_PAY);
    }

    private static String digits(int number, int count) {
        return String.format(Locale.ROOT, "%0" + count + "d", number);
    }

    private void records(String name, IntFunction<String> record) {
        s.file(
                "h/" + name,
                Scenario.bytes("'" + IntStream.range(0, 30).mapToObj(record).collect(joining()) + "'"));
    }

    private void program(String name, String rest) {
        String text = "IDENTIFICATION DIVISION. PROGRAM-ID. " + name
                + ". ENVIRONMENT DIVISION. FILE-CONTROL. SELECT F ASSIGN TO UT-S-IN. DATA DIVISION. FILE SECTION. "
                + rest;
        s.file(
                "h/src/" + name + ".cbl",
                "       " + text.replace(". ", ".\n       ").replace("PROGRAM-ID.\n       ", "PROGRAM-ID. ") + "\n");
    }

    private void job(String name, String steps) {
        s.file("h/jcl/" + name, "//" + name + " JOB (A),'X'\n" + steps.replace("|", "\n") + "\n");
    }

    private void survey(int code, String... said) {
        s.run("survey ~/h -o ~/m.yaml --overwrite").exits(code, said);
        yaml = s.text("m.yaml");
    }

    @Test
    void theSampleIsSettledButForItsOneDoubt() {
        String found = s.run("survey testdata/handover").exits(4, "5 settled, 1 in doubt").out;
        assertThat(found.lines()
                        .filter(line -> line.matches("    (primary-key|records|doubt|  [A-Z]).*"))
                        .map(String::strip))
                .containsExactly(
                        "primary-key: BKG-BOOKING-NO",
                        "BKG-CUST-NO: customer",
                        "BKG-ROUTE-CODE: route",
                        "BKG-ROUTE-CODE,BKG-SAIL-DATE: sailing",
                        "primary-key: CUST-NO",
                        "records: 40",
                        "doubt: copy/FARE1.cpy and copy/FARE2.cpy both fit, and no program names this file",
                        "primary-key: ROUTE-CODE",
                        "primary-key: SAIL-ROUTE-CODE,SAIL-DATE",
                        "SAIL-ROUTE-CODE: route",
                        "SAIL-VESSEL-ID: vessel");
        assertThat(found).contains("counts 7 records, which the file does not have");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                RUN + "APP.INPUT",
                RUN + "APP.INPUT(+1),DISP=SHR  a remark",
                "// SET HLQ=APP|//RUN EXEC PGM=PROG|//IN DD DISP=SHR,|//* a comment|//  DSN=&HLQ..INPUT",
                RUN + "APP.OTHER|// DD DSN=APP.INPUT",
                "//P PROC Q=NONE|" + RUN + "APP.&Q|// PEND|//S EXEC P,Q=INPUT",
                "//P PROC|" + RUN + "APP.OTHER|// PEND|//S EXEC PROC=P|//RUN.IN DD DSN=APP.INPUT",
                "//A EXEC PGM=IEFBR14|//X DD DSN=APP.INPUT|" + RUN + "*.A.X",
                "//A EXEC PGM=SORT|//SORTIN DD DSN=APP.INPUT|//SORTOUT DD DSN=&&T|//SYSIN DD *| SORT FIELDS=(1,4,CH,A)|"
                        + RUN + "&&T",
                "//A EXEC PGM=IEBGENER|//SYSUT1 DD DSN=APP.LIVE|//SYSUT2 DD DSN=APP.INPUT|//SYSIN DD DUMMY|" + RUN
                        + "APP.LIVE",
                "//A EXEC PGM=IDCAMS|//SYSIN DD *| REPRO IDS(APP.INPUT) - /* load */|  ODS(APP.KSDS)|/*|" + RUN
                        + "APP.KSDS",
                "//RUN EXEC PGM=IKJEFT01|//IN DD DSN=APP.INPUT|//SYSTSIN DD *| DSN SYSTEM(DB2)| RUN PROGRAM(PROG) PLAN(P)",
                "//RUN EXEC PGM=DFSRRC00,PARM='DLI,PROG,PSB'|//IN DD DSN=APP.INPUT",
                "//RUN EXEC PGM=CALLER|//IN DD DSN=APP.INPUT",
                RUN + "&UNKNOWN..APP.INPUT"
            })
    void aJobLeadsToTheLayout(String steps) {
        s.file("h/CALLER", "identification division.\nprogram-id. caller.\nprocedure division.\n  call \"prog\".\n");
        job("JOB1", steps);
        survey(0);
        assertThat(yaml).contains("copybook: h/PAY.cpy");
        s.run("migrate ~/m.yaml").exits(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                RUN + "APP.OTHER",
                "//RUN EXEC PGM=PROG|//*IN DD DSN=APP.INPUT",
                "//RUN EXEC PGM=PROG|//NEXT EXEC PGM=IEFBR14|//IN DD DSN=APP.INPUT",
                "//P PROC|" + RUN + "APP.INPUT|// PEND|//S EXEC P|//RUN.IN DD DUMMY",
                "//A EXEC PGM=SORT|//SORTIN DD DSN=APP.INPUT|//SORTOUT DD DSN=&&T|//SYSIN DD *| OUTREC BUILD=(5,14,1,4)|"
                        + RUN + "&&T",
                "//A EXEC PGM=SORT|//SORTIN DD DSN=APP.INPUT|//SORTOUT DD DSN=&&T|//SYSIN DD DSN=LIB(GONE)|" + RUN
                        + "&&T",
                "//A EXEC PGM=IEBGENER|//SYSUT2 DD DSN=LIB(JOB)|//SYSUT1 DD DATA|" + RUN + "APP.INPUT|/*"
            })
    void aJobThatOnlySeemsToLeavesADoubt(String steps) {
        job("JOB1", steps);
        survey(4, "both fit");
        assertThat(yaml).doesNotContain("copybook:");
    }

    @Test
    void aTemporaryNameThatIsUsedAgainIsAnotherDataSet() {
        String sort = "//A EXEC PGM=SORT|//SORTOUT DD DSN=&&T,DISP=(,PASS)|//SORTIN DD DSN=";
        job("JOB1", sort + "APP.OTHER|" + RUN + "&&T|" + sort + "APP.INPUT");
        survey(4, "both fit");
        job("JOB1", sort + "APP.OTHER|" + sort + "APP.INPUT|" + RUN + "&&T");
        survey(0);
    }

    @Test
    void whatASortReshapedIsNotTakenForTheOneLayoutThatFits() {
        s.shell("rm h/RATE.cpy");
        job(
                "JOB1",
                "//A EXEC PGM=SORT|//SORTIN DD DSN=APP.OTHER|//SORTOUT DD DSN=APP.INPUT|//SYSIN DD *| OUTREC BUILD=(15,4,5,10,1,4)");
        survey(4, "which may move fields");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CREATE TABLE T (A)", "\nREPRO GRAPHICS   ", " 12 PIC X(2) LANE "})
    void aFileThatAProgramReadsIsDataWhateverItsTextLooksLike(String text) {
        s.file("h/PAY.cpy", "01 PAY-REC. 05 PAY-ID PIC 9(2). 05 PAY-NOTE PIC X(18).");
        s.file(
                "h/APP.INPUT",
                IntStream.range(10, 50)
                        .mapToObj(n -> n + text)
                        .collect(joining())
                        .getBytes(Charset.forName("IBM037")));
        job("JOB1", RUN + "APP.INPUT");
        s.run("survey ~/h -o ~/m.yaml");
        assertThat(s.text("m.yaml")).contains("data: h/APP.INPUT");
    }

    @Test
    void aProgramGivesTheDecimalMark() {
        s.file("h/PAY.cpy", PAY.replace("9(4)V99", "99,999"));
        records("APP.INPUT", n -> digits(1000 + n, 4) + "QUAY    12," + digits(n, 3));
        s.file(
                "h/src/PROG.cbl",
                s.text("h/src/PROG.cbl")
                        .replace(
                                "       FILE-CONTROL",
                                "       SPECIAL-NAMES. DECIMAL-POINT IS COMMA.\n       FILE-CONTROL"));
        job("JOB1", RUN + "APP.INPUT");
        survey(0);
        s.run("migrate ~/m.yaml").exits(0);
        assertThat(s.text("out/app_input/app_input.csv")).contains(",12.029");
    }

    @Test
    void aLayoutThatMayBeAnotherVersionIsADoubt() {
        job("JOB1", RUN + "APP.INPUT");
        s.file("h/PAY.cpy", PAY.replace("PAY-SUM PIC 9(4)V99", "FILLER PIC X(6)"));
        survey(4, "a FILLER holds other data");
        s.file("h/PAY.cpy", PAY.replace("05 PAY-SUM PIC 9(4)V99", "COPY SUM"));
        s.file("h/old/SUM.cpy", "       05 PAY-SUM PIC 9(6).\n")
                .file("h/prod/SUM.cpy", "       05 PAY-SUM PIC 9(4)V99.\n");
        survey(4, "copies one of old/SUM.cpy, prod/SUM.cpy");
    }

    @Test
    void aBufferThatTwoFilesGoThroughSettlesNeither() {
        program(
                "PROG",
                "FD F. 01 A PIC X(18). WORKING-STORAGE SECTION. 01 B PIC X(18). COPY PAY. PROCEDURE DIVISION. READ F INTO B. READ G INTO B. MOVE B TO PAY-REC.");
        job("JOB1", RUN + "APP.INPUT");
        survey(4, "both fit");
    }

    @Test
    void aHeaderOfFewFieldsIsNotDropped() {
        program(
                "PROG",
                READS_PAY.replace("COPY RATE", "01 HDR. 05 H-DAY PIC 9(4). 05 FILLER PIC X(14)") + " READ F INTO HDR.");
        job("JOB1", RUN + "APP.INPUT");
        survey(4, "PAY-REC and HDR");
    }

    @Test
    void aStepNamesTheTableOfAnUnloadButNotInAComment() {
        String ddl = "CREATE TABLE APP.%s (ID INTEGER NOT NULL, AMT DECIMAL(7,%d) NOT NULL, PRIMARY KEY (ID));\n";
        s.shell("rm -r h");
        s.file(
                "h/tables",
                ddl.replace("%s", "CUST").replace("%d", "2")
                        + ddl.replace("%s", "ITEM").replace("%d", "0"));
        s.file("h/load", "LOAD DATA INTO TABLE APP.ITEM\n (ID POSITION(1) INTEGER, AMT POSITION(5:8) DECIMAL)\n");
        s.file("h/APP.INPUT", Scenario.bytes("00000001 0057382C 00000002 0001200C 00000003 0000007D"));
        job(
                "JOB1",
                "//U EXEC PGM=IKJEFT01|//SYSREC00 DD DSN=APP.INPUT|//SYSIN DD *| -- SELECT * FROM APP.CUST;| SELECT * FROM APP.ITEM;");
        survey(0);
        s.run("migrate ~/m.yaml").exits(0);
        assertThat(s.text("out/app_input/app_input.csv")).contains("1,57382\n");
    }

    @Test
    void anImsUnloadIsKnownByItsSegments() {
        s.shell("rm -r h; mkdir h; cd " + Path.of("").toAbsolutePath()
                        + "; cp copybooks/library.dbd testdata/library.unl " + s.path("h"))
                .exits(0);
        survey(0);
        assertThat(yaml).contains("copybook: h/library.dbd");
        s.run("migrate ~/m.yaml").exits(0);
    }

    @Test
    void aWorkFileThatTwoJobsUseTiesNothingTogether() {
        String copy = "//A EXEC PGM=IEBGENER|//SYSUT2 DD DSN=WORK.FILE|//SYSUT1 DD DSN=";
        job("JOB1", copy + "APP.INPUT");
        job("JOB2", copy + "APP.OTHER|" + RUN + "WORK.FILE");
        survey(4, "both fit");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FD F. COPY PAY.                                                                                    | PAY_SUM
            FD F. 01 B PIC X(18). WORKING-STORAGE SECTION. COPY PAY. PROCEDURE DIVISION. WRITE B FROM PAY-REC. | PAY_SUM
            FD F. 01 B PIC X(18). WORKING-STORAGE SECTION. COPY PAY. PROCEDURE DIVISION. MOVE B TO PAY-REC.    | PAY_SUM
            FD F. COPY PAY REPLACING ==PAY-SUM== BY ==NET==.                                                   | NET
            FD F. 01 R. 05 A PIC 9(4). 05 B PIC X(8). 05 OWN PIC 9(4)V99.                                      | OWN
            """)
    void aProgramGivesTheRecord(String text, String column) {
        program("PROG", text);
        job("JOB1", RUN + "APP.INPUT");
        survey(0);
        s.run("migrate ~/m.yaml").exits(0);
        assertThat(s.text("out/app_input/app_input.csv")).contains(column + "\n", ",79.19\n");
    }

    @Test
    void programsThatDisagreeOrLackTheirCopybookLeaveADoubt() {
        program("OTHER", READS_PAY.replace("INTO PAY", "INTO RATE"));
        job("JOB1", RUN + "APP.INPUT|" + RUN.replace("PROG", "OTHER") + "APP.INPUT");
        survey(4, "give other values");
        job("JOB1", RUN + "APP.INPUT");
        s.file("h/old/PAY.cpy", PAY.replace("9(4)V99", "9(6)"));
        survey(4, "give other values");
        s.shell("rm h/PAY.cpy h/old/PAY.cpy");
        survey(4, "from the copybook PAY, which is not here");
    }

    @Test
    void theBytesOverruleAVersionOfAnotherLength() {
        s.file("h/old/PAY.cpy", PAY.replace("X(8)", "X(6)"));
        job("JOB1", RUN + "APP.INPUT");
        survey(0);
        assertThat(yaml).contains("copybook: h/PAY.cpy", "# not old/PAY.cpy");
    }

    @Test
    void membersMayBeEbcdicCardsWithNoExtensionAndOneThatCannotBeParsedStopsNothing() {
        job("JOB1", RUN + "APP.INPUT");
        for (String member : List.of("PAY.cpy", "src/PROG.cbl", "jcl/JOB1")) {
            String cards = s.text("h/" + member)
                    .lines()
                    .map(line -> line + " ".repeat(80 - line.length()))
                    .collect(joining());
            s.shell("rm h/" + member);
            s.file("h/" + member.replaceFirst("\\..*", ""), cards.getBytes(Charset.forName("IBM037")));
        }
        s.file("h/BROKEN.cpy", "       01 R.\n         05 A PIC X(.\n").file("h/read me.txt", "Ask the operators.\n");
        s.shell("cp h/APP.INPUT h/SPARE.COPY");
        survey(0);
        assertThat(yaml).contains("#   BROKEN.cpy:2", "#   read me.txt", "SPARE.COPY is identical to APP.INPUT");
        s.run("migrate ~/m.yaml").exits(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            KEYS(4 0)  | 0 | primary-key: PAY-ID
            KEYS(12,0) | 0 | primary-key: PAY-ID,PAY-NAME
            KEYS(8 4)  | 4 | two records have the same one
            KEYS(4 1)  | 4 | it cuts PAY-ID
            """)
    void aKeyIsHeldAgainstTheRecords(String keys, int code, String said) {
        job("JOB1", RUN + "APP.INPUT");
        s.file("h/DEF.ctl", " DEF CL (NAME(APP.INPUT) -\n " + keys + " RECSZ(18 18)) DATA(NAME(APP.INPUT.D))\n");
        survey(code);
        assertThat(yaml).contains(said);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BRANCH-REC | BRANCH-NO | 1  | HOME-BRANCH-NO | true
            BRANCH-REC | BRANCH-NO | 1  | LINE-COUNT     | false
            COUNTRY-REC | COUNTRY-ID | 1 | COUNTY-ID     | false
            CUSTOMER   | CUST-NO   | 1  | CUR-CODE       | false
            ORDER-REC  | ORDER-NO  | 1  | SORT-ORDER-NO  | false
            DEPT-REC   | DEPT-NO   | 1  | NO-OF-DEPT     | false
            BATCH-REC  | SEQ-NO    | 1  | SEQ-NO         | false
            STOCK-REC  | ITEM-NO   | 1  | ITEM-NO        | false
            STOCK-REC  | ITEM-NO   | 97 | ITEM-NO        | true
            """)
    void smallNumbersThatHappenToMatchAreNoReference(
            String record, String key, int step, String field, boolean refers) {
        s.shell("rm -r h");
        s.file("h/parent.cpy", "01 " + record + ". 05 " + key + " PIC 9(4). 05 TITLE-TEXT PIC X(6).");
        s.file("h/child.cpy", "01 SALE-REC. 05 SALE-ID PIC 9(5). 05 " + field + " PIC 9(4).");
        records("parent.dat", n -> digits((n + 1) * step, 4) + "ISLE  ");
        records("child.dat", n -> digits(50_000 + n, 5) + digits(n % 9 * step, 4));
        survey(0);
        assertThat(yaml.contains(field + ": parent")).isEqualTo(refers);
        assertThat(yaml.contains("null-if")).isEqualTo(refers);
        s.run("migrate ~/m.yaml").exits(0);
    }

    @Test
    void oddNamesStayText() {
        s.shell("rm h/RATE.cpy; mv h/APP.INPUT $'h/A#B#C: \"x\"\\n$.dat'").exits(0);
        survey(0);
        s.run("migrate ~/m.yaml").exits(0, "30 records");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aRandomApplicationIsSettledAndWithoutItsProgramsIsNeverWrong(int seed) {
        int files = 25;
        s.shell("rm -r h");
        RandomHandover handover = new RandomHandover(s.path("h"), seed, files, 200, 40).withPrograms(files, 2);
        survey(0);
        for (int n = 1; n < files; n++) {
            String parent = RandomHandover.noun(handover.parentOf(n));
            assertThat(yaml)
                    .contains(pair(n) + "    primary-key: " + RandomHandover.noun(n) + "-ID\n    references:\n      OF-"
                            + parent + "-ID: " + parent.toLowerCase(Locale.ROOT));
        }
        s.shell("rm -r h/source h/jcl && rm h/copy/CB1000[0-4].cpy");
        survey(4);
        List<String> settled = Stream.of(yaml.split("\n(?=  \\w)"))
                .filter(entry -> entry.contains("data:") && !entry.contains("doubt:"))
                .toList();
        assertThat(settled)
                .hasSizeGreaterThan(15)
                .allMatch(entry -> IntStream.range(0, files).anyMatch(n -> entry.contains(pair(n))));
    }

    private static String pair(int n) {
        return "copybook: h/copy/" + RandomHandover.book(n) + ".cpy\n    data: h/data/PROD." + RandomHandover.noun(n)
                + ".PS\n";
    }

    @Test
    void itReplacesNoFileUnasked() {
        survey(4);
        s.run("survey ~/h -o ~/m.yaml").exits(8, "already exists");
        s.run("survey ~/h -o ~/h/APP.INPUT --overwrite").exits(2, "is one of the inputs");
        s.run("survey ~/h/src").exits(8, "holds no data file");
    }
}
