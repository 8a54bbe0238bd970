/** The commands that read stored tables back: verify and encode. */
@NullMarked
package dev.cobtab.command.stored;

import org.jspecify.annotations.NullMarked;
