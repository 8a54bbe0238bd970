/** Parquet files, without Hadoop. */
@NullMarked
package dev.cobtab.format.parquet;

import org.jspecify.annotations.NullMarked;
