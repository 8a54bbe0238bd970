/** Normalize, denormalize and transform steps, batch to batch. */
@NullMarked
package dev.cobtab.reshape;

import org.jspecify.annotations.NullMarked;
