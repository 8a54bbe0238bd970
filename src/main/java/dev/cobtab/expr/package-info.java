/** The expression language, over batches. */
@NullMarked
package dev.cobtab.expr;

import org.jspecify.annotations.NullMarked;
