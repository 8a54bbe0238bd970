package dev.cobtab.mapping.plan;

/** A place in a row's bytes: so far past one of the row's anchors. Anchor 0 is its start; each other is the end of a variable table. */
public record Position(int anchor, int offset) {}
