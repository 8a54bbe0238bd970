package dev.cobtab.normalize;

import dev.cobtab.copybook.Item;

/** Where an item is, seen from the rows of its own region or of one inside it. */
record Locator(Item item, Region home, Position at) {}
