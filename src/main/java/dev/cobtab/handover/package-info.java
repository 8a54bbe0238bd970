/** The folder that a mainframe team hands over: what each file is, and what its members say of each data set. */
@NullMarked
package dev.cobtab.handover;

import org.jspecify.annotations.NullMarked;
