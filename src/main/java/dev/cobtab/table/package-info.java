/** Schemas, column vectors and batches: the only currency between stages. */
@NullMarked
package dev.cobtab.table;

import org.jspecify.annotations.NullMarked;
