/** Foreign keys between tables that were loaded apart. */
@NullMarked
package dev.cobtab.format.jdbc.link;

import org.jspecify.annotations.NullMarked;
