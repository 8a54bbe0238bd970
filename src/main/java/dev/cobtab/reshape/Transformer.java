package dev.cobtab.reshape;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.expr.Binder;
import dev.cobtab.expr.Environment;
import dev.cobtab.expr.Scope;
import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.node.Rows;
import dev.cobtab.expr.syntax.Syntax;
import dev.cobtab.pipeline.OnError;
import dev.cobtab.pipeline.Stage;
import dev.cobtab.table.Batch;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TypedAs;
import dev.cobtab.table.Vector;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * DataStage's Transformer. Threads work on whole batches side by side, unless a value carries from one row to the next:
 * then they take turns, and the same expressions are evaluated one row at a time.
 */
public final class Transformer implements Stage {
    static final String REASON = "REJECT_REASON";

    final Schema input;
    final TransformSpec spec;
    final Environment environment;
    final OnError onError;

    // Only the lane whose turn it is touches these.
    final Vector[] carried;
    final long[] written;
    long rowsSeen;
    final Batch heldBack;

    private final List<Schema> outputs;

    public Transformer(Schema input, TransformSpec spec, Environment environment, OnError onError) {
        this.input = input;
        this.spec = spec;
        this.environment = environment;
        this.onError = onError;
        carried = new Vector[spec.variables().size()];
        written = new long[spec.outputs().size()];
        heldBack = new Batch(input);
        settleVariables();
        outputs = new TransformLane(this).schemas();
    }

    /** Finds the mistakes that do not depend on the input's columns, for a step whose input is not known yet. */
    public static void checkSyntax(TransformSpec spec, Environment environment) {
        Binder binder = new Binder(
                new Scope() {
                    @Override
                    public Collection<String> names() {
                        return List.of();
                    }

                    @Override
                    public Node name(Syntax.Reference reference, Binder unused) {
                        return Node.reading(ColumnType.TEXT, ColumnType.TEXT::newVector);
                    }

                    @Override
                    public Node variable(Syntax.SystemVariable variable) {
                        return Node.reading(ColumnType.TEXT, ColumnType.TEXT::newVector);
                    }

                    @Override
                    public @Nullable Node call(Syntax.Call call, Binder unused) {
                        return call.name().regionMatches(true, 0, "LastRow", 0, 7) ? Node.counting(row -> 0) : null;
                    }
                },
                environment);
        Stream<TransformSpec.Derivation> derivations = spec.outputs().stream()
                .flatMap(output -> Stream.concat(output.columns().stream(), output.set().stream()));
        derivations.forEach(derivation ->
                check(binder, derivation.value(), derivation.name().text(), derivation.type()));
        spec.variables()
                .forEach(variable ->
                        check(binder, variable.value(), variable.name().text(), variable.type()));
        spec.outputs().forEach(output -> output.where().forEach(condition -> check(binder, condition, null, null)));
    }

    private static void check(
            Binder binder, @Nullable PlacedText expression, @Nullable String name, @Nullable TypedAs type) {
        if (expression != null) {
            binder.derive(binder.parse(expression, name), type);
        }
    }

    /** A variable has the type of its value, which may depend on its own. Text converts to anything, so it is the first guess. */
    private void settleVariables() {
        TransformScope.Frame frame = new TransformScope.Frame(input, carried.length);
        Binder constants = new Binder(
                new TransformScope(Schema.keyless("", List.of()), List.of(), frame, carried, written), environment);
        for (int i = 0; i < carried.length; i++) {
            TransformSpec.Variable variable = spec.variables().get(i);
            if (input.indexOf(variable.name().text()) >= 0
                    || spec.variables().subList(0, i).stream()
                            .anyMatch(other -> TransformSpec.same(
                                    other.name().text(), variable.name().text()))) {
                throw Diagnostic.of(variable.name().text() + " is already the name of a column or a variable")
                        .at(variable.name().place())
                        .help("give this variable another name")
                        .inputFault();
            }
            PlacedText initial = variable.initial();
            carried[i] = general(
                            initial == null
                                    ? ColumnType.TEXT
                                    : constants
                                            .derive(constants.parse(initial, null), null)
                                            .type(),
                            variable)
                    .newVector();
        }
        for (int round = 0; round < 3; round++) {
            TransformScope scope = new TransformScope(input, spec.variables(), frame, carried, written);
            Binder binder = new Binder(scope, environment);
            for (int i = 0; i < carried.length; i++) {
                TransformSpec.Variable variable = spec.variables().get(i);
                scope.currentVariable = i;
                if (variable.value() != null) {
                    carried[i] = general(
                                    binder.derive(
                                                    binder.parse(
                                                            variable.value(),
                                                            variable.name().text()),
                                                    variable.type())
                                            .type(),
                                    variable)
                            .newVector();
                }
            }
        }
        for (int i = 0; i < carried.length; i++) {
            initialize(carried[i], spec.variables().get(i), constants);
        }
    }

    private static ColumnType general(ColumnType type, TransformSpec.Variable variable) {
        TypedAs declared = variable.type();
        if (declared != null) {
            return declared.type();
        }
        return switch (type.kind()) {
            case DECIMAL -> ColumnType.NUMBER;
            case TEXT -> ColumnType.TEXT;
            default -> type;
        };
    }

    private static void initialize(Vector value, TransformSpec.Variable variable, Binder constants) {
        PlacedText initial = variable.initial();
        if (initial == null) {
            initial = new PlacedText(
                    defaultInitial(value.type().kind()), variable.name().place());
        }
        Place place = initial.place();
        Rows one = new Rows((row, reason) -> {
            throw Diagnostic.of(reason)
                    .at(place)
                    .help("correct the initial value")
                    .inputFault();
        });
        one.setRange(0, 1);
        value.reset(1);
        value.copy(
                0,
                constants
                        .derive(constants.parse(initial, null), new TypedAs(value.type(), null))
                        .evaluate(one),
                0);
    }

    private static String defaultInitial(ColumnType.Kind kind) {
        if (kind == ColumnType.Kind.TEXT) {
            return "''";
        }
        return kind.isNumeric() ? "0" : "@NULL";
    }

    @Override
    public List<Schema> outputs() {
        return outputs;
    }

    @Override
    public Lane newLane() {
        return new TransformLane(this);
    }
}
