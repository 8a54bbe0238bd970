/** The rows of a table as the parameters of an insert into SQLite. */
@NullMarked
package dev.cobtab.format.sqlite;

import org.jspecify.annotations.NullMarked;
