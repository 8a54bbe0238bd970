package dev.cobtab.diagnostic;

/** The stated limits on input. Past one, a run is refused at once. */
public enum Limit {
    RECORD_BYTES(8_388_608, "bytes in a record"),
    COPYBOOK_BYTES(16_777_216, "bytes in a copybook file"),
    COPYBOOK_WORDS(500_000, "words in a copybook, after COPY and REPLACING"),
    ITEMS(50_000, "items in a copybook"),
    DB2_COLUMNS(4_000, "columns of a Db2 table, or fields of its LOAD"),
    COPY_DEPTH(32, "nested COPY statements"),
    OCCURS_DEPTH(16, "nested OCCURS clauses"),
    SEGMENT_TYPES(255, "segment types in a DBD"),
    SEGMENT_LEVELS(15, "levels of segments"),
    SEGMENT_BYTES(32_767, "bytes in a segment"),
    SEGMENT_FIELDS(2_000, "fields in a segment"),
    OPERAND_DEPTH(16, "nested parentheses in a DBD"),
    DIGITS(38, "digits in a number"),
    COLUMNS(50_000, "columns in a table"),
    TABLES(1_000, "tables in a run"),
    EXPRESSION_DEPTH(400, "levels in an expression"),
    EXPRESSION_TERMS(50_000, "terms in an expression, with its routines expanded"),
    TEXT_CHARACTERS(8_388_608, "characters in a computed text"),
    CSV_ROW_BYTES(16_777_216, "bytes in a CSV row"),
    JOB_BYTES(1_048_576, "bytes in a job file"),
    MIGRATION_BYTES(16_777_216, "bytes in a migration file"),
    PIVOT_COLUMNS(10_000, "columns made by denormalize");

    private final int most;
    private final String subject;

    Limit(int most, String subject) {
        this.most = most;
        this.subject = subject;
    }

    public int most() {
        return most;
    }

    public String describe() {
        return Words.number(most) + " " + subject;
    }

    public void check(long value, Place place) {
        if (value > most) {
            throw exceeded().at(place).inputFault();
        }
    }

    public Diagnostic exceeded() {
        return Diagnostic.of("past the limit of " + describe())
                .help("check the input for a mistake, or split it; docs/limits.md lists the limits");
    }
}
