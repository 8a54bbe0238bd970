/** The commands that look into a file. */
@NullMarked
package dev.cobtab.command.inspect;

import org.jspecify.annotations.NullMarked;
