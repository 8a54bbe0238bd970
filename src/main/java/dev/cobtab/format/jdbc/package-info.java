/** Databases and their SQL. */
@NullMarked
package dev.cobtab.format.jdbc;

import org.jspecify.annotations.NullMarked;
