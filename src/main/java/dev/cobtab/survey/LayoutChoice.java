package dev.cobtab.survey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cobtab.handover.Fact;
import dev.cobtab.handover.Member;
import dev.cobtab.option.ReadOptions;
import dev.cobtab.option.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * A layout that a file may have.
 *
 * @param record the 01, FD or table to read; or empty, for all
 * @param includes the folders of the members that it copies
 * @param segments NAME=BOOK, for a DBD
 */
record LayoutChoice(
        List<Member> books, String record, Set<Path> includes, List<String> segments, boolean hasDecimalComma) {
    LayoutChoice(List<Member> books, String record, Set<Path> includes) {
        this(books, record, includes, List.of(), false);
    }

    /** A copybook does not say which mark its pictures have for a decimal point, but a program does. */
    LayoutChoice as(Fact.Use use) {
        return new LayoutChoice(books, record, includes, segments, use.outline().hasDecimalComma());
    }

    String describe() {
        String files = books.stream().map(Member::shown).collect(joining(" with "));
        return record.isEmpty() ? files : record + " of " + files;
    }

    /** @param given the user's own options */
    Settings settings(Settings given) {
        Settings settings = given.copy();
        books.forEach(book -> settings.add(ReadOptions.COPYBOOK, book.path().toString()));
        includes.forEach(folder -> settings.add(ReadOptions.INCLUDE, folder.toString()));
        segments.forEach(segment -> settings.add(ReadOptions.SEGMENT, segment));
        if (!books.get(0).charset().equals(UTF_8) && !given.has(ReadOptions.COPYBOOK_ENCODING)) {
            settings.put(ReadOptions.COPYBOOK_ENCODING, books.get(0).charset());
        }
        if (hasDecimalComma) {
            settings.put(ReadOptions.DECIMAL_COMMA, true);
        }
        return record.isEmpty() ? settings : settings.add(ReadOptions.RECORD, record);
    }
}
