/** A fault as data, and its rendering. */
@NullMarked
package dev.cobtab.diagnostic;

import org.jspecify.annotations.NullMarked;
