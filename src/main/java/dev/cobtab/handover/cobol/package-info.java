/** An outline of a COBOL program: its files, and the records that it reads them into. Layouts are left to the copybook parser. */
@NullMarked
package dev.cobtab.handover.cobol;

import org.jspecify.annotations.NullMarked;
