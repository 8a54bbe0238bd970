/** Batches from a source, through stages, to writers: on many threads, and in order. */
@NullMarked
package dev.cobtab.pipeline;

import org.jspecify.annotations.NullMarked;
