/** Pairs each data file of a handover with its layout, format and key, and holds that against the bytes. */
@NullMarked
package dev.cobtab.survey;

import org.jspecify.annotations.NullMarked;
