/** Data files under a spec, as a source of batches. */
@NullMarked
package dev.cobtab.read;

import org.jspecify.annotations.NullMarked;
