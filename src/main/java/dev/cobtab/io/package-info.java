/** Bytes in and out: inputs that can be sampled, and outputs that appear whole or not at all. */
@NullMarked
package dev.cobtab.io;

import org.jspecify.annotations.NullMarked;
