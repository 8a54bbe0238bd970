/** Sorting and spilling of rows, in bounded memory. */
@NullMarked
package dev.cobtab.table.sort;

import org.jspecify.annotations.NullMarked;
