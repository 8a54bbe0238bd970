/**
 * Reads the ordinary values of the common kinds of field, eight bytes at a time. The codecs' column loops and the row
 * loops of {@code kernel} both call these routines, and both leave any other value to the codec's plain one.
 *
 * <p>The types are records because the JIT folds the fields of a constant record into the code.
 */
@NullMarked
package dev.cobtab.codec.word;

import org.jspecify.annotations.NullMarked;
