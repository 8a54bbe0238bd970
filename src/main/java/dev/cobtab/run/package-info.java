/** The one driver of every command that writes tables: keys, logs, checks and publishing. */
@NullMarked
package dev.cobtab.run;

import org.jspecify.annotations.NullMarked;
