/** One class for each storage type: field bytes to a vector and back. */
@NullMarked
package dev.cobtab.codec;

import org.jspecify.annotations.NullMarked;
