/**
 * Prints a large file's rows as CSV or JSON straight from their bytes, a row at a time, with no vectors between.
 *
 * <p>A column is <em>direct</em> if its field is printed that way. Any other column is decoded as usual, and printed
 * from its vector. A chunk with a bad record is left to the column loops, which alone word faults and reject records.
 */
@NullMarked
package dev.cobtab.kernel;

import org.jspecify.annotations.NullMarked;
