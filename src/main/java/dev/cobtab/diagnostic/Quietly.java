package dev.cobtab.diagnostic;

import org.jspecify.annotations.Nullable;

/** Clean-up after a failure, where a second failure would only hide the first. */
public final class Quietly {
    private Quietly() {}

    public static void close(@Nullable AutoCloseable resource) {
        try {
            if (resource != null) {
                resource.close();
            }
        } catch (Exception secondary) {
            // There is nothing more to be done about it.
        }
    }
}
