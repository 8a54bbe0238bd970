package dev.cobtab.spec;

/** A part of a reading that the bytes can speak for or against. One that the user stated is never changed or doubted. */
public enum Aspect {
    COMPILER,
    BINARY_SIZES,
    NATIVE_ORDER,
    SYNC,
    ODO,
    FLOAT,
    ENCODING,
    RECFM,
    LRECL,
    RECORD_HEADER,
    SKIP_START,
    SKIP_END,
    RECORD_OFFSET
}
