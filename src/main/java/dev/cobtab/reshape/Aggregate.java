package dev.cobtab.reshape;

/** What becomes of the values that one group has for one column. */
public enum Aggregate {
    /** A second value is an error. */
    ONLY,
    FIRST,
    LAST,
    MIN,
    MAX,
    SUM,
    AVG,
    COUNT,
    CONCAT,
    /** The nth value goes to the group's nth row. */
    NEW_ROW
}
