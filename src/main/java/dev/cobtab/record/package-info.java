/** Bytes to records and back. Knows no fields. */
@NullMarked
package dev.cobtab.record;

import org.jspecify.annotations.NullMarked;
