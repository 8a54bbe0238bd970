/** The nodes that evaluate an expression over a range of rows. */
@NullMarked
package dev.cobtab.expr.node;

import org.jspecify.annotations.NullMarked;
