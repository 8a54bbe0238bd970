package dev.cobtab.mapping.plan;

import dev.cobtab.expr.node.Rows;
import dev.cobtab.expr.node.SourceField;

/** Tells a condition where its fields lie in the bytes being decoded. */
public interface FieldFinders {
    /** For a condition that is only checked, and never evaluated. */
    FieldFinders NONE = (from, home, anchor) -> new SourceField.Finder() {
        @Override
        public byte[] data() {
            return new byte[0];
        }

        @Override
        public int[] bases(Rows selection) {
            return new int[0];
        }

        @Override
        public int[] limits() {
            return new int[0];
        }
    };

    /** Whether the record that a row of a region lies in has a field. */
    default boolean has(Presence field, Region from, int row) {
        return true;
    }

    /** The length of the record that a row of a region lies in. */
    default int recordLength(Region from, int row) {
        return 0;
    }

    /** Finds an anchor of {@code home} for each row of {@code from}, which is that region or lies inside it. */
    SourceField.Finder finder(Region from, Region home, int anchor);
}
