package dev.cobtab.diagnostic;

/**
 * One value cannot be computed, converted or stored. The code that finds this out knows why but not where, so the
 * caller catches it and names the row. It has no stack trace, because dirty data may raise a great many.
 */
public final class BadValue extends RuntimeException {
    private final String reason;

    public BadValue(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
