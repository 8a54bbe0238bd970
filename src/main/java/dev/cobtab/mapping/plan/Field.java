package dev.cobtab.mapping.plan;

import dev.cobtab.codec.Codec;
import dev.cobtab.copybook.Item;

/**
 * An item that becomes a column.
 *
 * @param index its position among its region's fields
 * @param tolerant whether bytes that do not fit are simply null, because they may belong to another reading
 */
public record Field(int index, Item item, Codec codec, Position at, boolean tolerant) implements RegionPart {}
