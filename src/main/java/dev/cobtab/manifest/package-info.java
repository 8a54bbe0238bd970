/** What a run records of itself, in every format version. */
@NullMarked
package dev.cobtab.manifest;

import org.jspecify.annotations.NullMarked;
