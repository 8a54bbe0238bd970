package dev.cobtab.format.jdbc.link;

/** A constraint that exists and that a {@link Link} named. The names are as the database stores them. */
record MadeLink(String constraint, String table) {}
