package dev.cobtab.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaTest {
    private static Schema referring(String name, String parent) {
        return new Schema(
                name,
                List.of(new Column("ID", ColumnType.BIGINT)),
                List.of("ID"),
                List.of(new Schema.ForeignKey(List.of("ID"), parent, List.of("ID"))));
    }

    @Test
    void parentsComeFirstEvenIfOneRefersToItself() {
        List<Schema> ordered = Schema.parentsFirst(List.of(referring("CARD", "STAFF"), referring("STAFF", "STAFF")));
        assertThat(ordered).containsExactly(referring("STAFF", "STAFF"), referring("CARD", "STAFF"));
    }
}
