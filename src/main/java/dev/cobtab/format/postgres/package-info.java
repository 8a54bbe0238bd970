/** The binary format of PostgreSQL's COPY. */
@NullMarked
package dev.cobtab.format.postgres;

import org.jspecify.annotations.NullMarked;
