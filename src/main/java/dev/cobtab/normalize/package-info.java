/** A layout to a table model; records to batches and back. */
@NullMarked
package dev.cobtab.normalize;

import org.jspecify.annotations.NullMarked;
