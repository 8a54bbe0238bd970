package dev.cobtab.format.jdbc.link;

import dev.cobtab.format.jdbc.Dbms;
import dev.cobtab.table.Schema;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** Columns of one table that refer to the primary key of another, or of the same. */
public record Link(String table, List<String> columns, String parent, List<String> referenced) {
    static final String PREFIX = "cobtab_fk_";

    /** The name of its constraint, by which a later run knows that it may drop it. */
    public String constraint() {
        return PREFIX
                + DigestUtils.sha256Hex(Schema.fold(table + columns + parent + referenced))
                        .substring(0, 16);
    }

    public String describe() {
        return table + " (" + String.join(", ", columns) + ") -> " + parent;
    }

    Schema.ForeignKey asForeignKey() {
        return new Schema.ForeignKey(columns, parent, referenced);
    }

    /** The arguments are SQL. */
    String clause(Dbms dbms, String ownColumns, String parentName, String parentColumns) {
        return "CONSTRAINT " + dbms.quoteName(constraint()) + " FOREIGN KEY " + ownColumns + " REFERENCES " + parentName
                + " " + parentColumns;
    }
}
