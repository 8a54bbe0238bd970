/** Batches of rows, or seeded values, to records. */
@NullMarked
package dev.cobtab.mapping.encode;

import org.jspecify.annotations.NullMarked;
