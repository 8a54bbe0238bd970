package dev.cobtab.command.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.handover.HandoverFolder;
import dev.cobtab.handover.Member;
import dev.cobtab.io.Claims;
import dev.cobtab.io.RealPaths;
import dev.cobtab.io.StagedFile;
import dev.cobtab.option.Option;
import dev.cobtab.option.OptionGroup;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.RunOptions;
import dev.cobtab.option.Settings;
import dev.cobtab.run.Console;
import dev.cobtab.survey.FolderSurvey;
import dev.cobtab.survey.MigrationText;
import dev.cobtab.survey.SurveyResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the migration file for a folder of data files, copybooks, programs and JCL. */
public final class Survey {
    public static final Option<String> FOLDER =
            Option.text("folder", "DIR", "The folder that was handed over. Its files are known by their content.");

    private static final List<Option<?>> OF_ALL_FILES = List.of(
            ReadOptions.ENCODING,
            ReadOptions.DIALECT,
            ReadOptions.DECIMAL_COMMA,
            ReadOptions.COPYBOOK_ENCODING,
            ReadOptions.SOURCE_FORMAT);

    public static final List<OptionGroup> GROUPS = List.of(
            new OptionGroup(
                    "Output",
                    List.of(
                            RunOptions.OUTPUT.describedAs("FILE", "The migration file. Default: standard output."),
                            RunOptions.OVERWRITE.describedAs(
                                    "", "Replace an earlier one, with any changes that were made to it."))),
            new OptionGroup("What holds for all files", OF_ALL_FILES));

    private Survey() {}

    public static SurveyResult run(Settings given, Console console) {
        Path root = Path.of(given.require(FOLDER));
        String name = given.get(RunOptions.OUTPUT, "-");
        HandoverFolder folder = new HandoverFolder(root);
        // An earlier migration file is text in no known language, and the one member that may be replaced.
        folder.all(Member.Kind.values()).stream()
                .filter(member ->
                        member.kind() != Member.Kind.TEXT || !member.shown().matches("(?i).*\\.ya?ml"))
                .forEach(member -> Claims.read(member.path()));
        Path home = homeOf(name);
        Settings reading = given.only(OF_ALL_FILES);
        List<SurveyResult> found = new ArrayList<>();
        StagedFile.write(name, given.is(RunOptions.OVERWRITE), console.standardOutput(), out -> {
            // The members are claimed already, and the search tries many layouts that it does not take.
            found.add(Claims.during(() -> new FolderSurvey(folder, reading).run(console.observer())));
            if (found.get(0).files().isEmpty()) {
                throw Diagnostic.of(root + " holds no data file")
                        .help("unpack any archive, and put the data files in the folder beside the copybooks")
                        .inputFault();
            }
            out.write(MigrationText.of(found.get(0), home, reading).getBytes(UTF_8));
        });
        return found.get(0);
    }

    private static Path homeOf(String name) {
        try {
            return RealPaths.of(Path.of(name).toAbsolutePath().resolveSibling(""));
        } catch (IOException e) {
            throw CobtabException.writing(name, e);
        }
    }
}
