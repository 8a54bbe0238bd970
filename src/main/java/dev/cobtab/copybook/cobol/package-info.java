/** COBOL text to a layout tree, in passes: margins, tokens, COPY, entries, tree, offsets. */
@NullMarked
package dev.cobtab.copybook.cobol;

import org.jspecify.annotations.NullMarked;
