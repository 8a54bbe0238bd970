package dev.cobtab.run;

import java.io.OutputStream;

/** What a run has of the world outside its files: the stream that {@code -o -} writes, and who hears how it is going. */
public record Console(OutputStream standardOutput, Observer observer) {}
