package dev.cobtab.probe;

import static java.util.Objects.requireNonNull;

import dev.cobtab.codec.CodePage;
import dev.cobtab.copybook.Item;
import dev.cobtab.copybook.Storage;
import dev.cobtab.mapping.decode.DecodedField;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds words that an EBCDIC page breaks with symbols, as cp037 makes M}ller of cp273's Müller. */
public final class NationalLetters {
    private static final int FEWEST_WORDS = 5;
    private static final String SYMBOLS = "{}|\\[]~¦`^¢¬¤";

    /** @param page the page under which the symbols are letters */
    public record Misread(String page, int words) {}

    private final CodePage own;
    private final ByteKinds kinds;
    private final Set<String> words = new HashSet<>();
    private final Set<Byte> symbols = new HashSet<>();
    private int letters;

    public NationalLetters(Fit fit) {
        own = fit.model.rules().page();
        kinds = fit.kinds;
        for (Item item : fit.tallies.keySet()) {
            DecodedField field = requireNonNull(fit.fields.get(item)).get(0);
            if (item.storage() instanceof Storage.Text && !field.isRetyped()) {
                for (int row = 0; row < field.rows(); row++) {
                    if (field.isPresent(row)) {
                        add(field.data(), field.start(row), field.start(row) + item.size());
                    }
                }
            }
        }
    }

    private void add(byte[] data, int start, int end) {
        for (int at = start + 1; at < end - 1; at++) {
            if (kinds.at(data, at + 1) == ByteKinds.LOWER && ByteKinds.isLetter(kinds.at(data, at - 1))) {
                char c = own.charOf(data[at]);
                if (SYMBOLS.indexOf(c) >= 0) {
                    symbols.add(data[at]);
                    words.add(FieldEvidence.characters(data, at - 1, at + 2, own));
                } else if (c > 0x7F) {
                    letters++;
                }
            }
        }
    }

    /** Whether there is any such word, so that more records are worth a look. */
    public boolean areSeen() {
        return !words.isEmpty();
    }

    public @Nullable Misread misread() {
        if (words.size() < FEWEST_WORDS || symbols.size() < 2 || letters > words.size()) {
            return null;
        }
        return CodePages.COMMON.stream()
                .filter(name -> symbols.stream()
                        .allMatch(
                                b -> Character.isLowerCase(CodePage.named(name).charOf(b))))
                .findFirst()
                .map(name -> new Misread(name, words.size()))
                .orElse(null);
    }
}
