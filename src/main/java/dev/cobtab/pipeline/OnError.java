package dev.cobtab.pipeline;

/** What becomes of a record with a bad field. */
public enum OnError {
    REJECT,
    NULL,
    FAIL
}
