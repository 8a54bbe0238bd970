/** Reaching a database: its URL, driver and password, and the file of one that is embedded. */
@NullMarked
package dev.cobtab.format.login;

import org.jspecify.annotations.NullMarked;
