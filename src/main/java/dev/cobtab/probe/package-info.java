/** What a sample says about framing, code page, fit and rules. */
@NullMarked
package dev.cobtab.probe;

import org.jspecify.annotations.NullMarked;
