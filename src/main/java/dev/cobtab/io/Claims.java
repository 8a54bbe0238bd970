package dev.cobtab.io;

import dev.cobtab.diagnostic.CobtabException;
import dev.cobtab.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What one command reads and writes. No output may be an input or another output, or hold one; whichever of the two is
 * claimed second is refused.
 *
 * <p>The claims belong to the thread that sets the command up, since inputs turn up deep inside parsers: a COPY member,
 * or a list in a job file. So the code that opens a file claims it, and no command can forget one.
 */
public final class Claims {
    private static final ThreadLocal<Claims> CURRENT = new ThreadLocal<>();

    private record Written(String role, String name, Path real) {}

    /** The real path of each input, by the path that it was given as. */
    private final Map<Path, Path> inputs = new LinkedHashMap<>();

    private final List<Written> outputs = new ArrayList<>();
    private final List<Path> pipes = new ArrayList<>();

    private Claims() {}

    /** Runs a command under claims of its own. Outside one, a claim does nothing. */
    public static <T> T during(Supplier<T> command) {
        Claims outer = CURRENT.get();
        CURRENT.set(new Claims());
        try {
            return command.get();
        } finally {
            if (outer == null) {
                CURRENT.remove();
            } else {
                CURRENT.set(outer);
            }
        }
    }

    /** Claims a file or folder as an input, or a pipe as used up. A folder's claim does not cover what is in it. */
    public static void read(Path input) {
        Claims claims = CURRENT.get();
        if (claims == null || claims.inputs.containsKey(input)) {
            return;
        }
        if (!Files.isRegularFile(input) && !Files.isDirectory(input)) {
            claims.pipes.add(input);
            return;
        }
        Path real;
        try {
            real = input.toRealPath();
        } catch (IOException nameless) {
            // A here-document is a file that has been deleted, which nothing can replace.
            return;
        }
        for (Written output : claims.outputs) {
            requireApart(output, input, real);
        }
        claims.inputs.put(input, real);
    }

    /** Claims a pipe, of which two readers would each get a part. */
    static void drain(Path pipe, String name) {
        Claims claims = CURRENT.get();
        if (claims == null || pipe.toString().equals("/dev/null") || !Files.exists(pipe)) {
            return;
        }
        if (claims.pipes.stream().anyMatch(other -> RealPaths.areSame(pipe, other))) {
            throw Diagnostic.of(name + " is given twice, and can be read only once")
                    .help("save it to a file first")
                    .usageFault();
        }
        claims.pipes.add(pipe);
    }

    /**
     * Claims a file, or a folder with all that is in it, as an output.
     *
     * @param role the option that names it, which may claim it again
     */
    public static void write(String role, Path output) {
        write(role, output.toString(), output);
    }

    /** @param name what messages call it */
    public static void write(String role, String name, Path output) {
        Claims claims = CURRENT.get();
        if (claims == null) {
            return;
        }
        Written claim;
        try {
            claim = new Written(role, name, RealPaths.of(output));
        } catch (IOException e) {
            throw CobtabException.writing(name, e);
        }
        for (Written other : claims.outputs) {
            if (!other.role.equals(role)) {
                requireApart(claim, other);
            }
        }
        for (Map.Entry<Path, Path> input : claims.inputs.entrySet()) {
            requireApart(claim, input.getKey(), input.getValue());
        }
        claims.outputs.add(claim);
    }

    private static void requireApart(Written output, Path input, Path real) {
        if (RealPaths.areSame(output.real, real)) {
            Diagnostic clash = Diagnostic.of(output.name + " is one of the inputs")
                    .note(output.role + " would replace " + input + ", which this run reads")
                    .help("choose another name");
            throw Files.isDirectory(real) ? clash.inputFault() : clash.usageFault();
        }
        if (Files.isDirectory(output.real) && RealPaths.holds(output.real, real)) {
            throw Diagnostic.of(output.name + " holds " + input + ", which this run reads")
                    .help("choose another folder")
                    .inputFault();
        }
    }

    private static void requireApart(Written one, Written other) {
        if (RealPaths.areSame(one.real, other.real)) {
            throw clash(one, " is the same place as ", other);
        }
        if (RealPaths.holds(other.real, one.real)) {
            throw clash(one, " is inside ", other);
        }
        if (RealPaths.holds(one.real, other.real)) {
            throw clash(other, " is inside ", one);
        }
    }

    private static CobtabException clash(Written one, String relation, Written other) {
        return Diagnostic.of(one.role + relation + other.role)
                .note(one.role + " is " + one.name)
                .note(other.role + " is " + other.name)
                .help("give each output a place of its own, outside the output folder")
                .usageFault();
    }
}
