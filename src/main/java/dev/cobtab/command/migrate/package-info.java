/** {@code migrate}, and {@code verify} of what it wrote. */
@NullMarked
package dev.cobtab.command.migrate;

import org.jspecify.annotations.NullMarked;
