/** The commands that chain steps: job files, normalize, denormalize and transform. */
@NullMarked
package dev.cobtab.command.flow;

import org.jspecify.annotations.NullMarked;
