/** {@code survey}: a handover folder to a migration file. */
@NullMarked
package dev.cobtab.command.survey;

import org.jspecify.annotations.NullMarked;
