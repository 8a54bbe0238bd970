package dev.cobtab.option;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.format.text.CsvOptions;
import dev.cobtab.format.text.CsvSpec;
import dev.cobtab.table.NumberStyle;
import dev.cobtab.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A {@link CsvSpec} from the options of a CSV input, and back. */
public final class CsvSourceOptions {
    private CsvSourceOptions() {}

    public static CsvSpec parse(Settings settings) {
        List<CsvSpec.GivenType> types = new ArrayList<>();
        Set<String> derived = StepSpecs.derivedNames(settings);
        for (PlacedText given : settings.expressions(ReshapeOptions.TYPE)) {
            StepSpecs.Pair pair = StepSpecs.pair(ReshapeOptions.TYPE, given);
            types.add(new CsvSpec.GivenType(
                    pair.name(),
                    StepSpecs.type(ReshapeOptions.TYPE, pair.value()),
                    pair.value().text(),
                    derived.contains(Schema.fold(pair.name().text()))));
        }
        return new CsvSpec(
                settings.get(ReshapeOptions.ENCODING, UTF_8),
                settings.get(ReshapeOptions.INPUT_DELIMITER),
                settings.get(ReshapeOptions.HEADER_LINE, 0L),
                ReshapeOptions.numberStyle(settings),
                types,
                RunOptions.onError(settings),
                null);
    }

    /** Reads what {@link #spell} gave. */
    public static CsvSpec parseSpelled(Settings spelled) {
        return spelled.has(RunOptions.DELIMITER)
                ? parse(spelled).writtenAs(TargetOptions.csv(spelled, CsvOptions.PLAIN))
                : parse(spelled);
    }

    public static Settings spell(CsvSpec spec) {
        Settings spelled = new Settings()
                .put(ReshapeOptions.ENCODING, spec.charset())
                .put(ReshapeOptions.INPUT_DELIMITER, spec.delimiter())
                .put(ReshapeOptions.HEADER_LINE, spec.headerLine() > 0 ? Long.valueOf(spec.headerLine()) : null)
                .put(ReshapeOptions.DECIMAL_COMMA, spec.numbers() == NumberStyle.DECIMAL_COMMA)
                .put(ReshapeOptions.THOUSANDS, spec.numbers() == NumberStyle.THOUSANDS)
                .put(RunOptions.ON_ERROR, spec.onError());
        spec.types()
                .forEach(type -> spelled.put(ReshapeOptions.TYPE, type.column().text() + "=" + type.spelling()));
        return spec.written() == null ? spelled : spelled.overlay(TargetOptions.spell(spec.written()));
    }
}
