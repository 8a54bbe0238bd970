/** How a source is read and where tables go, as typed values. */
@NullMarked
package dev.cobtab.spec;

import org.jspecify.annotations.NullMarked;
