/**
 * Parquet's encodings of a page's values, as loops over arrays. The library's classes make several calls for each value.
 * Every array of bytes has 16 spare ones after its last value.
 */
@NullMarked
package dev.cobtab.format.parquet.encoding;

import org.jspecify.annotations.NullMarked;
