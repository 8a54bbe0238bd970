/** Threads, order, rejects, the manifest and publishing; the public Java API. */
@NullMarked
package dev.cobtab.job;

import org.jspecify.annotations.NullMarked;
