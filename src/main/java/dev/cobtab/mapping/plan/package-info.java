/** Works out, once, which tables and columns a layout becomes, and where each field lies. */
@NullMarked
package dev.cobtab.mapping.plan;

import org.jspecify.annotations.NullMarked;
