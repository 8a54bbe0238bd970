/** The engine as a Spark data source. It uses only the parts of Spark that are the same in 3.5 and 4. */
@NullMarked
package dev.cobtab.spark;

import org.jspecify.annotations.NullMarked;
