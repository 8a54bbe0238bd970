package dev.cobtab.mapping.plan;

/** Bytes of a row that no column holds. {@code offset} is their place in a record whose tables are full. */
public record Gap(int id, Position at, int length, int offset) {}
