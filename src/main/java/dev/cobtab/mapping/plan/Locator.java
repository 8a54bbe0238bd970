package dev.cobtab.mapping.plan;

import dev.cobtab.copybook.Item;

/** Where an item is, seen from the rows of its own region or of one inside it. */
public record Locator(Item item, Region home, Position at) {}
