/** The command line: a thin front, in which no rule of conversion lives. */
@NullMarked
package dev.cobtab.cli;

import org.jspecify.annotations.NullMarked;
