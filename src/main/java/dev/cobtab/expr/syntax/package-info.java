/** The text of an expression to its syntax tree. */
@NullMarked
package dev.cobtab.expr.syntax;

import org.jspecify.annotations.NullMarked;
