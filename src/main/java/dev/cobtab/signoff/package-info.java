/** What an auditor is shown of a conversion or a migration, as data. */
@NullMarked
package dev.cobtab.signoff;

import org.jspecify.annotations.NullMarked;
