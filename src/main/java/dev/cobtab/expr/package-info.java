/** Binds the names and functions of an expression to nodes. */
@NullMarked
package dev.cobtab.expr;

import org.jspecify.annotations.NullMarked;
