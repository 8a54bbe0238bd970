/** What people read: the layout listing, records field by field, findings about a file, and the HTML page. */
@NullMarked
package dev.cobtab.report;

import org.jspecify.annotations.NullMarked;
