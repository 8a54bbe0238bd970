/** What the formats of stored tables share. None of them knows COBOL. */
@NullMarked
package dev.cobtab.format;

import org.jspecify.annotations.NullMarked;
