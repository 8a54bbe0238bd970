package dev.cobtab.copybook;

/** How a compiler lays data out. */
public record Dialect(
        BinarySizes binarySizes, Order nativeOrder, Sync sync, Odo odo, FloatFormat floats, Compiler compiler) {
    /** The bytes that a binary item may take. */
    public enum BinarySizes {
        WORDS,
        POWERS_OF_TWO,
        FEWEST
    }

    public enum Order {
        BIG,
        LITTLE
    }

    /** The widest boundary on which SYNC puts a binary item. */
    public enum Sync {
        FOUR,
        EIGHT,
        NONE
    }

    /** Whether the fields after a DEPENDING ON table move with its count. */
    public enum Odo {
        SLIDE,
        FIXED
    }

    public enum FloatFormat {
        HEX,
        IEEE,
        IEEE_LITTLE
    }

    public enum Compiler {
        IBM,
        IBM_I,
        MICROFOCUS,
        GNUCOBOL,
        FUJITSU;

        public Dialect preset() {
            return switch (this) {
                case IBM -> new Dialect(BinarySizes.WORDS, Order.BIG, Sync.FOUR, Odo.SLIDE, FloatFormat.HEX, this);
                case IBM_I -> new Dialect(BinarySizes.WORDS, Order.BIG, Sync.NONE, Odo.SLIDE, FloatFormat.IEEE, this);
                case MICROFOCUS ->
                    new Dialect(BinarySizes.FEWEST, Order.LITTLE, Sync.NONE, Odo.FIXED, FloatFormat.IEEE_LITTLE, this);
                case GNUCOBOL ->
                    new Dialect(
                            BinarySizes.POWERS_OF_TWO,
                            Order.LITTLE,
                            Sync.EIGHT,
                            Odo.FIXED,
                            FloatFormat.IEEE_LITTLE,
                            this);
                case FUJITSU ->
                    new Dialect(BinarySizes.WORDS, Order.LITTLE, Sync.FOUR, Odo.SLIDE, FloatFormat.IEEE_LITTLE, this);
            };
        }
    }

    public Dialect with(BinarySizes other) {
        return new Dialect(other, nativeOrder, sync, odo, floats, compiler);
    }

    public Dialect with(Order other) {
        return new Dialect(binarySizes, other, sync, odo, floats, compiler);
    }

    public Dialect with(Sync other) {
        return new Dialect(binarySizes, nativeOrder, other, odo, floats, compiler);
    }

    public Dialect with(Odo other) {
        return new Dialect(binarySizes, nativeOrder, sync, other, floats, compiler);
    }

    public Dialect with(FloatFormat other) {
        return new Dialect(binarySizes, nativeOrder, sync, odo, other, compiler);
    }
}
