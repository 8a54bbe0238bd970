/** The commands that start from a copybook: convert, its retry, and generate. */
@NullMarked
package dev.cobtab.command.convert;

import org.jspecify.annotations.NullMarked;
