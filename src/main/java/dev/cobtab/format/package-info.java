/** CSV, JSON Lines, Parquet and JDBC readers and writers. Knows no COBOL. */
@NullMarked
package dev.cobtab.format;

import org.jspecify.annotations.NullMarked;
