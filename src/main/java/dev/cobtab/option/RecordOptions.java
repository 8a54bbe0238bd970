package dev.cobtab.option;

/** The options of the commands that write data files. */
public final class RecordOptions {
    public static final Option<String> OUTPUT = Option.text(
                    "output", "FILE", "The data file to write, or - for standard output.")
            .alias("-o");
    public static final Option<Long> COUNT = Option.number("count", 0, 999_999_999_999L, "The number of records.")
            .alias("-n");
    public static final Option<Long> SEED =
            Option.number("seed", 0, 999_999_999_999_999_999L, "The same seed gives the same file. Default: 1.");

    private RecordOptions() {}
}
