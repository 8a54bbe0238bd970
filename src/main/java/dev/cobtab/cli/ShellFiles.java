package dev.cobtab.cli;

import dev.cobtab.manifest.Version;
import dev.cobtab.option.OptionGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the shell completion and the man pages of a release, from the commands' own descriptions. */
public final class ShellFiles {
    private ShellFiles() {}

    public static void main(String[] args) throws IOException {
        Path completion = Files.createDirectories(Path.of(args[0], "completion"));
        Path man = Files.createDirectories(Path.of(args[0], "man", "man1"));
        List<Subcommand> commands = Subcommands.all();
        Files.writeString(
                completion.resolve("cobtab.bash"), AutoComplete.bash("cobtab", new CommandLine(Specs.top(commands))));
        StringBuilder top = head(
                        "cobtab",
                        "Turns COBOL data files into relational tables, and back.",
                        "cobtab COMMAND [OPTIONS]")
                .append(".SH COMMANDS\n");
        for (Subcommand command : commands) {
            entry(top, "cobtab-" + command.name() + "(1)", command.summary());
            Files.writeString(man.resolve("cobtab-" + command.name() + ".1"), page(command));
        }
        Files.writeString(
                man.resolve("cobtab.1"),
                top.append(".SH EXIT STATUS\n").append(Specs.EXIT_CODES).append('\n'));
    }

    private static StringBuilder head(String name, String summary, String synopsis) {
        return new StringBuilder(".TH " + name.toUpperCase(Locale.ROOT) + " 1 \"\" \"cobtab " + Version.get()
                + "\"\n.SH NAME\n" + name + " \\- " + summary + "\n.SH SYNOPSIS\n" + roff(synopsis));
    }

    private static StringBuilder page(Subcommand command) {
        StringBuilder page = head(
                        "cobtab-" + command.name(),
                        command.summary(),
                        "cobtab " + command.name() + " " + command.synopsis() + " [OPTIONS]")
                .append(".SH EXAMPLES\n.nf\n");
        command.examples().forEach(example -> page.append(roff("cobtab " + example)));
        page.append(".fi\n");
        for (OptionGroup group : command.groups().get()) {
            page.append(".SH ").append(group.heading().toUpperCase(Locale.ROOT)).append('\n');
            group.options()
                    .forEach(option -> entry(
                            page,
                            (option.alias().isEmpty() ? "" : option.alias() + ", ") + "--" + option.name() + " "
                                    + option.label(),
                            option.help()));
        }
        return page;
    }

    private static void entry(StringBuilder page, String term, String text) {
        page.append(".TP\n.B ").append(roff(term)).append(roff(text));
    }

    private static String roff(String line) {
        return "\\&" + line.strip().replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq") + "\n";
    }
}
