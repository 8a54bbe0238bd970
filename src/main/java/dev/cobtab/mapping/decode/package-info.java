/** Chunks of records to batches of rows. */
@NullMarked
package dev.cobtab.mapping.decode;

import org.jspecify.annotations.NullMarked;
