package dev.cobtab.copybook.cobol;

import dev.cobtab.copybook.Condition;
import dev.cobtab.copybook.ItemDefinition;
import dev.cobtab.copybook.Name;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One data description entry as it was written. The parser fills it in, and no later pass changes its clauses. */
final class Entry {
    static final String FILLER = ItemDefinition.FILLER;

    final int level;
    final Place.Source place;
    String name = FILLER;

    @Nullable
    Token picture;

    @Nullable
    Usage usage;

    String usageWord = "";
    boolean unsigned;
    Storage.@Nullable Sign sign;

    @Nullable
    Token redefines;

    @Nullable
    Token occursMin;

    @Nullable
    Token occursMax;

    @Nullable
    Name dependingOn;

    @Nullable
    Token byteLength;

    @Nullable
    Token typeName;

    boolean typedef;
    boolean sync;
    boolean blankWhenZero;
    List<Condition.Range> values = List.of();

    /** The value of a constant. */
    List<Token> expression = List.of();

    /** All of its words, with the period. */
    List<Token> tokens = List.of();

    Entry(int level, Place.Source place) {
        this.level = level;
        this.place = place;
    }

    /** This entry with the clauses of the type that it names, where it has none of its own. */
    Entry describedBy(Entry type) {
        Entry merged = new Entry(level, place);
        merged.name = name;
        merged.tokens = tokens;
        merged.redefines = redefines;
        merged.typeName = type.typeName;
        merged.picture = either(picture, type.picture, "PICTURE");
        merged.usage = either(usage, type.usage, "USAGE");
        merged.usageWord = usage != null ? usageWord : type.usageWord;
        merged.occursMax = either(occursMax, type.occursMax, "OCCURS");
        merged.occursMin = occursMax != null ? occursMin : type.occursMin;
        merged.dependingOn = dependingOn != null ? dependingOn : type.dependingOn;
        merged.sign = sign != null ? sign : type.sign;
        merged.byteLength = byteLength != null ? byteLength : type.byteLength;
        merged.values = values.isEmpty() ? type.values : values;
        merged.unsigned = unsigned || type.unsigned;
        merged.sync = sync || type.sync;
        merged.blankWhenZero = blankWhenZero || type.blankWhenZero;
        return merged;
    }

    private <T> @Nullable T either(@Nullable T own, @Nullable T ofType, String clause) {
        if (own != null && ofType != null) {
            throw fault(name + " and its type both have the clause " + clause)
                    .help("remove one of the two")
                    .inputFault();
        }
        return own != null ? own : ofType;
    }

    /** As release 0.1.0 did, takes three clauses from a type in place of its own, and no others. */
    Entry describedInPartBy(Entry type) {
        Entry merged = describedBy(new Entry(level, place));
        merged.typeName = type.typeName;
        merged.picture = type.picture;
        merged.usage = type.usage;
        merged.usageWord = type.usageWord;
        merged.sign = type.sign;
        return merged;
    }

    boolean isConstant() {
        return !expression.isEmpty();
    }

    String declaration() {
        String signClause = sign == null ? "" : " SIGN " + sign.name().replace('_', ' ');
        return ((picture == null ? "" : "PIC " + picture.text())
                        + (usageWord.isEmpty() ? "" : " " + usageWord)
                        + signClause
                        + (sync ? " SYNC" : ""))
                .strip();
    }

    /** All that it says about names, places and readings. Two entries with equal shapes differ at most in a VALUE. */
    List<Object> shape() {
        Stream<String> words = Stream.concat(
                        Stream.of(redefines, occursMin, occursMax, byteLength, typeName), expression.stream())
                .map(token -> token == null ? "" : token.text());
        return List.of(
                level,
                name,
                declaration(),
                words.toList(),
                String.valueOf(dependingOn),
                List.of(unsigned, blankWhenZero, typedef, usage == Usage.PACKED_SIGNLESS),
                level == 88 ? values : List.of());
    }

    Diagnostic fault(String message) {
        return Diagnostic.of(message).at(place);
    }
}
