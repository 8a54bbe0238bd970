/** Options: their names and help, and the one place where their text becomes specs, and specs text. */
@NullMarked
package dev.cobtab.option;

import org.jspecify.annotations.NullMarked;
