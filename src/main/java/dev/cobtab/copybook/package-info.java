/** The layout tree of a record, whatever language described it. */
@NullMarked
package dev.cobtab.copybook;

import org.jspecify.annotations.NullMarked;
