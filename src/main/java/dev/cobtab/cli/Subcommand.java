package dev.cobtab.cli;

import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.Settings;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One command: what its help says, what it takes and what it does.
 *
 * @param operand the option that its arguments fill, or null if it takes none
 * @param examples command lines that run in the checkout
 */
record Subcommand(
        String name,
        String summary,
        String synopsis,
        List<String> examples,
        @Nullable Option<?> operand,
        Supplier<List<OptionGroup>> groups,
        Action action) {
    /** Returns the exit code. */
    interface Action {
        int run(Settings settings, Terminal terminal);
    }
}
