package dev.cobtab.diagnostic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What went wrong, where, and what to do next. */
public record Diagnostic(String message, Place place, List<String> notes, List<String> hints) {
    public static Diagnostic of(String message) {
        return new Diagnostic(message, Place.NOWHERE, List.of(), List.of());
    }

    public Diagnostic at(Place where) {
        return new Diagnostic(message, where, notes, hints);
    }

    public Diagnostic at(String description) {
        return at(new Place.Named(description));
    }

    public Diagnostic saying(String newMessage) {
        return new Diagnostic(newMessage, place, notes, hints);
    }

    public Diagnostic note(String note) {
        return new Diagnostic(message, place, plus(notes, note), hints);
    }

    public Diagnostic help(String hint) {
        return new Diagnostic(message, place, notes, plus(hints, hint));
    }

    /** The copybook, job or data is at fault. */
    public CobtabException inputFault() {
        return new CobtabException(CobtabException.Blame.INPUT, this, null);
    }

    /** The options do not make sense. */
    public CobtabException usageFault() {
        return new CobtabException(CobtabException.Blame.USAGE, this, null);
    }

    /** The disk, the database or the memory is at fault. */
    public CobtabException systemFault(@Nullable Throwable cause) {
        return new CobtabException(CobtabException.Blame.SYSTEM, this, cause);
    }

    /** The text that the command line prints. */
    public String render() {
        return Rendering.of(this);
    }

    private static List<String> plus(List<String> list, String last) {
        List<String> longer = new ArrayList<>(list);
        longer.add(last);
        return List.copyOf(longer);
    }
}
