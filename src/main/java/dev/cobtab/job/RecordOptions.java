package dev.cobtab.job;

/** The options of the commands that write data files. */
public final class RecordOptions {
    static final Option<String> OUTPUT = Option.text(
                    "output", "FILE", "The data file to write, or - for standard output.")
            .alias("-o");
    static final Option<Long> COUNT = Option.number("count", 0, 999_999_999_999L, "The number of records.")
            .alias("-n");
    static final Option<Long> SEED =
            Option.number("seed", 0, 999_999_999_999_999_999L, "The same seed gives the same file. Default: 1.");

    private RecordOptions() {}
}
