package dev.cobtab.codec.word;

import java.util.List;

/** Text in a page of one byte a character, padded with spaces or low-values. */
public record TextWords(int length, Spellings spellings) implements FieldWords {

    @Override
    public List<Object> parts() {
        return List.of(length, spellings.entries());
    }
}
