package dev.cobtab.option;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON or YAML value that remembers where it was written, so that a mistake can be shown in place. */
public sealed interface Document {
    Place.Source place();

    /** @param text null for a null value */
    record Scalar(@Nullable String text, Place.Source place) implements Document {}

    record Sequence(List<Document> items, Place.Source place) implements Document {}

    record Mapping(List<Member> members, Place.Source place) implements Document {}

    record Member(String key, Place.Source place, Document value) {}

    /** Reads the value that starts at the parser's current token. */
    static Document read(JsonParser parser, Function<JsonLocation, Place.Source> places) throws IOException {
        Place.Source place = places.apply(parser.currentTokenLocation());
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Document> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser, places));
            }
            return new Sequence(items, place);
        }
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            String text = parser.currentToken() == JsonToken.VALUE_NULL ? null : parser.getText();
            return new Scalar(text, place.within(0, text == null ? 1 : text.length()));
        }
        List<Member> members = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            Place.Source keyPlace = places.apply(parser.currentTokenLocation()).within(0, key.length());
            if (!keys.add(key)) {
                throw Diagnostic.of(key + " is given twice")
                        .at(keyPlace)
                        .help("keep one, or give a list of values")
                        .inputFault();
            }
            parser.nextToken();
            members.add(new Member(key, keyPlace, read(parser, places)));
        }
        return new Mapping(members, place);
    }

    default List<Member> entries() {
        if (this instanceof Mapping mapping) {
            return mapping.members;
        } else if (isNull()) {
            return List.of();
        }
        throw Diagnostic.of("expected keys and values here")
                .at(place())
                .help("write them as key: value, each on its own line or in { }")
                .inputFault();
    }

    /** The items of a list; any other value is a list of one. */
    default List<Document> list() {
        if (this instanceof Sequence sequence) {
            return sequence.items;
        }
        return isNull() ? List.of() : List.of(this);
    }

    default boolean isNull() {
        return this instanceof Scalar scalar && scalar.text == null;
    }

    default String string() {
        if (this instanceof Scalar scalar && scalar.text != null) {
            return scalar.text;
        }
        throw Diagnostic.of("expected one value here")
                .at(place())
                .help("if the value starts with @, #, [ or {, or holds \": \", put it in quotes")
                .inputFault();
    }

    /** The value of a key, which is null if the key is absent. */
    default Document get(String key) {
        return entries().stream()
                .filter(member -> member.key.equals(key))
                .map(Member::value)
                .findFirst()
                .orElse(new Scalar(null, place()));
    }

    default String string(String key) {
        return get(key).isNull() ? "" : get(key).string();
    }

    /** @throws NumberFormatException if the key's value is not a whole number */
    default long number(String key) {
        return Long.parseLong(string(key));
    }

    default <T> List<T> each(String key, Function<Document, T> read) {
        return get(key).list().stream().map(read).toList();
    }
}
