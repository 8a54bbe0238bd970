/** CSV and JSON Lines. */
@NullMarked
package dev.cobtab.format.text;

import org.jspecify.annotations.NullMarked;
