/** The Java API. */
@NullMarked
package dev.cobtab.job;

import org.jspecify.annotations.NullMarked;
