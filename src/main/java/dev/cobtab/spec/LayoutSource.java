package dev.cobtab.spec;

import dev.cobtab.copybook.Layout;
import java.nio.file.Path;
import java.util.List;

/** Where the description of a source's records is. */
public sealed interface LayoutSource {
    /** For looking at a file whose layout is not known. */
    record None() implements LayoutSource {}

    record InFiles(List<Path> files) implements LayoutSource {}

    /** The self-contained text of {@link Layout#source}. */
    record Expanded(String text) implements LayoutSource {}

    default List<Path> files() {
        return List.of();
    }
}
