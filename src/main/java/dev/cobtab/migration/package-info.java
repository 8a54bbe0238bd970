/** A migration file: its files, their tables' names, and the references between them. */
@NullMarked
package dev.cobtab.migration;

import org.jspecify.annotations.NullMarked;
