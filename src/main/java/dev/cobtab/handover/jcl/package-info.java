/** JCL, as far as it ties programs to data sets: statements, procedures, symbols and overrides. */
@NullMarked
package dev.cobtab.handover.jcl;

import org.jspecify.annotations.NullMarked;
