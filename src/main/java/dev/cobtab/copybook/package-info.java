/** Copybook text to an immutable layout tree, in short named passes. Knows no data. */
@NullMarked
package dev.cobtab.copybook;

import org.jspecify.annotations.NullMarked;
