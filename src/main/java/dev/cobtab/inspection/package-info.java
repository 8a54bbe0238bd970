/** Searches for the reading that suits a sample best. */
@NullMarked
package dev.cobtab.inspection;

import org.jspecify.annotations.NullMarked;
