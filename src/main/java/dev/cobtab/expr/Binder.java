package dev.cobtab.expr;

import dev.cobtab.copybook.Condition;
import dev.cobtab.copybook.Literal;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.diagnostic.Place;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.expr.node.Arithmetic;
import dev.cobtab.expr.node.Cast;
import dev.cobtab.expr.node.Conditional;
import dev.cobtab.expr.node.Constant;
import dev.cobtab.expr.node.FunctionCall;
import dev.cobtab.expr.node.Join;
import dev.cobtab.expr.node.Logic;
import dev.cobtab.expr.node.Node;
import dev.cobtab.expr.node.SourceField;
import dev.cobtab.expr.node.ValueTest;
import dev.cobtab.expr.syntax.ExpressionParser;
import dev.cobtab.expr.syntax.Operator;
import dev.cobtab.expr.syntax.Syntax;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TypedAs;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the text of an expression into nodes, checking every name and type on the way. */
public final class Binder {
    /** The names in an expression that bear on how its values compare. */
    static final class NamesRead {
        final List<SourceField> fields = new ArrayList<>();
        int untyped;
    }

    private final Scope scope;
    private final Environment environment;
    private final Set<String> names = new HashSet<>();

    /** The binder of the expression that called this one's routine. */
    private final @Nullable Binder caller;

    /** What has been named so far, in routines too. */
    final NamesRead read;

    private @Nullable ColumnType target;
    private @Nullable Syntax derivation;
    private int terms;
    private int depth;

    public Binder(Scope scope, Environment environment) {
        this(scope, environment, null);
    }

    private Binder(Scope scope, Environment environment, @Nullable Binder caller) {
        this.scope = scope;
        this.environment = environment;
        this.caller = caller;
        read = caller == null ? new NamesRead() : caller.read;
        scope.names().forEach(name -> names.add(Schema.fold(name)));
    }

    public Syntax parse(PlacedText source, @Nullable String derived) {
        Syntax syntax = ExpressionParser.parse(source, this::isName, derived);
        if (source.text().indexOf('#') >= 0 && !isFormer()) {
            QuotedParameters.refuse(source, environment);
        }
        return syntax;
    }

    private boolean isFormer() {
        return caller == null ? scope.isFormer() : caller.isFormer();
    }

    private boolean isName(String name) {
        return names.contains(Schema.fold(name.substring(name.lastIndexOf('.') + 1)))
                || names.contains(Schema.fold(name))
                || environment.parameter(name) != null;
    }

    /** A node whose values are 1, 0 and null. */
    public Node condition(Syntax syntax) {
        Node node = bind(syntax);
        if (node.type().kind() != ColumnType.Kind.TEXT && !node.type().kind().isNumeric()) {
            throw Diagnostic.of("a " + node.type().kind().label() + " is not a condition")
                    .at(syntax.place())
                    .help("compare it with something")
                    .inputFault();
        }
        if (scope.isRecord()
                && !node.isCondition()
                && !(syntax instanceof Syntax.Call)
                && !(syntax instanceof Syntax.If)
                && !(node instanceof Constant)) {
            throw Diagnostic.of("this is a value, not a condition")
                    .at(syntax.place())
                    .help("compare it with something, as in KIND = 'P'")
                    .inputFault();
        }
        if (node instanceof Constant
                && syntax instanceof Syntax.Value value
                && value.literal().kind() != Literal.Kind.NUMBER) {
            throw Diagnostic.of("this text is not a condition")
                    .at(syntax.place())
                    .help("write KIND In ('A', 'B'), or repeat the name: KIND = 'A' Or KIND = 'B'")
                    .inputFault();
        }
        return node.isCondition() ? node : new ValueTest(ValueTest.Question.IS_TRUE, node);
    }

    /** A node whose values are of exactly this type, or of their own if there is none. */
    public Node derive(Syntax syntax, @Nullable TypedAs type) {
        ColumnType outer = target;
        Syntax outerDerivation = derivation;
        target = type == null ? null : type.type();
        derivation = syntax;
        int untyped = read.untyped;
        Node node = bind(syntax);
        target = outer;
        derivation = outerDerivation;
        read.untyped = type == null ? read.untyped : untyped;
        return type == null ? node : Cast.to(node, type, syntax, environment.numbers());
    }

    /** The declared type of the column being derived, from which DataStage's decimal conversions take their scale. */
    @Nullable
    ColumnType target() {
        return target != null || caller == null ? target : caller.target();
    }

    /** The scale of the column that takes a call's value as it is, or 0. */
    int scaleOfTargetOf(Syntax.Call call) {
        return target != null && target.kind() == ColumnType.Kind.DECIMAL && gives(derivation, call)
                ? Math.max(0, target.scale())
                : 0;
    }

    private static boolean gives(@Nullable Syntax whole, Syntax.Call call) {
        if (whole instanceof Syntax.If choice) {
            return gives(choice.then(), call) || gives(choice.otherwise(), call);
        }
        return call.equals(whole);
    }

    Node bind(Syntax syntax, ColumnType.Kind kind) {
        return as(bind(syntax), kind, syntax);
    }

    Node as(Node node, ColumnType.Kind kind, Syntax where) {
        return Cast.toKind(node, kind, where, environment.numbers());
    }

    public Node bind(Syntax syntax) {
        Binder outermost = this;
        while (outermost.caller != null) {
            outermost = outermost.caller;
        }
        outermost.terms = outermost.depth == 0 ? 0 : outermost.terms + 1;
        Limit.EXPRESSION_TERMS.check(outermost.terms, syntax.place());
        Limit.EXPRESSION_DEPTH.check(++outermost.depth, syntax.place());
        try {
            return node(syntax);
        } catch (BadValue bad) {
            throw Diagnostic.of(bad.reason())
                    .at(syntax.place())
                    .help("correct this value")
                    .inputFault();
        } finally {
            outermost.depth--;
        }
    }

    private Node node(Syntax syntax) {
        if (syntax instanceof Syntax.Value value) {
            return literal(value.literal());
        } else if (syntax instanceof Syntax.Reference reference) {
            return reference(reference);
        } else if (syntax instanceof Syntax.SystemVariable variable) {
            return variable(variable);
        } else if (syntax instanceof Syntax.Parameter parameter) {
            return parameter(parameter.name(), parameter);
        } else if (syntax instanceof Syntax.Call call) {
            return call(call);
        } else if (syntax instanceof Syntax.Junction junction) {
            return junction(junction);
        } else if (syntax instanceof Syntax.Not not) {
            return new ValueTest(ValueTest.Question.IS_FALSE, condition(not.operand()));
        } else if (syntax instanceof Syntax.If choice) {
            return conditional(choice);
        } else if (syntax instanceof Syntax.Slice slice) {
            return slice(slice);
        }
        Syntax.Binary binary = (Syntax.Binary) syntax;
        return binary.operator().isComparison() ? Comparisons.of(binary, this, scope.isRecord()) : arithmetic(binary);
    }

    /** Tells the comparisons around a name which field it reads. */
    public void note(SourceField field) {
        read.fields.add(field);
    }

    /** Tells the comparisons around a name that it is text with no declared type, which may well be a number. */
    public void noteUntyped() {
        read.untyped++;
    }

    /** How many such names have been bound. */
    public int untypedNames() {
        return read.untyped;
    }

    /** The test that a level-88 name stands for. */
    public Node level88(SourceField field, Condition condition, Place.Source place) {
        return Comparisons.level88(field, condition, place);
    }

    static Node literal(Literal literal) {
        boolean number = literal.kind() == Literal.Kind.NUMBER || literal.kind() == Literal.Kind.ZERO;
        return number
                ? Constant.number(Decimals.parse(literal.text()), Constant.Origin.LITERAL)
                : Node.constant(ColumnType.TEXT, literal.text());
    }

    /** The COBOL constant that a name such as SPACES stands for, where nothing else has that name. */
    @Nullable
    Literal figurative(Syntax syntax) {
        return scope.isRecord() && syntax instanceof Syntax.Reference reference && !isName(reference.name())
                ? Literal.figurative(reference.name())
                : null;
    }

    private Node reference(Syntax.Reference reference) {
        Node node = scope.name(reference, this);
        Literal figurative = figurative(reference);
        if (node != null) {
            return node;
        } else if (environment.parameter(reference.name()) != null) {
            return parameter(reference.name(), reference);
        } else if (figurative != null) {
            return literal(figurative);
        } else if (reference.name().toUpperCase(Locale.ROOT).startsWith("DS")
                && Functions.find(reference.name()) != null) {
            return call(new Syntax.Call(reference.name(), List.of(), reference.place()));
        }
        List<String> known = new ArrayList<>(scope.names());
        known.addAll(environment.parameters().keySet());
        throw Diagnostic.of("nothing here is named " + String.join(" OF ", reference.parts()))
                .at(reference.place())
                .help(Words.suggest(reference.name(), known))
                .help("if it is text, put it in quotes")
                .inputFault();
    }

    private Node parameter(String name, Syntax where) {
        String value = environment.parameter(name);
        if (value == null) {
            throw Diagnostic.of("the parameter " + name + " has no value")
                    .at(where.place())
                    .help("pass --param " + name + "=VALUE")
                    .inputFault();
        }
        return value.matches("-?(0|[1-9]\\d{0,37})(\\.\\d{1,37})?")
                ? Constant.number(new BigDecimal(value), Constant.Origin.PARAMETER)
                : new Constant(ColumnType.TEXT, value, Constant.Origin.PARAMETER);
    }

    private Node variable(Syntax.SystemVariable variable) {
        Node own = scope.variable(variable);
        if (own != null) {
            return own;
        }
        return switch (variable.name()) {
            // Rows are numbered and ordered as one partition, however many threads work on them.
            case "TRUE", "NUMPARTITIONS" -> Constant.number(BigDecimal.ONE, Constant.Origin.LITERAL);
            case "FALSE", "PARTITIONNUM" -> Constant.number(BigDecimal.ZERO, Constant.Origin.LITERAL);
            case "NULL" -> Node.constant(ColumnType.TEXT, null);
            default ->
                throw Diagnostic.of("there is no @" + variable.name() + " here")
                        .at(variable.place())
                        .help(Words.suggest("@" + variable.name(), variableNames()))
                        .inputFault();
        };
    }

    private List<String> variableNames() {
        if (scope.isRecord()) {
            return List.of("@RECORD", "@LENGTH");
        }
        return List.of("@INROWNUM", "@OUTROWNUM", "@NUMPARTITIONS", "@PARTITIONNUM", "@TRUE", "@FALSE", "@NULL");
    }

    private Node call(Syntax.Call call) {
        for (Environment.Routine routine : environment.routines()) {
            if (routine.name().equalsIgnoreCase(call.name())) {
                return expand(routine, call);
            }
        }
        Node own = scope.call(call, this);
        return own != null ? own : Functions.bind(call, this);
    }

    Node expand(Environment.Routine routine, Syntax.Call call) {
        Binder inner = new Binder(new RoutineScope(routine, call, this), environment, this);
        return inner.bind(inner.parse(routine.body(), null));
    }

    /** Finds the mistakes in a routine that no call is needed to find. */
    public static void check(Environment.Routine routine, Environment environment) {
        ExpressionParser.parse(
                routine.body(),
                name -> routine.arguments().stream().anyMatch(name::equalsIgnoreCase)
                        || environment.parameter(name) != null,
                null);
    }

    Environment environment() {
        return environment;
    }

    /** Whether this binder, or one that called it, is expanding the routine. */
    boolean isInside(Environment.Routine routine) {
        return (scope instanceof RoutineScope inner && inner.routine().name().equals(routine.name()))
                || (caller != null && caller.isInside(routine));
    }

    private Node junction(Syntax.Junction junction) {
        List<Node> conditions = new ArrayList<>();
        for (Syntax term : junction.terms()) {
            if (term instanceof Syntax.Value && junction.terms().get(0) instanceof Syntax.Binary) {
                throw Diagnostic.of("this value is not a condition")
                        .at(term.place())
                        .help("write KIND In (1, 2), or repeat the name: KIND = 1 Or KIND = 2")
                        .inputFault();
            }
            conditions.add(condition(term));
        }
        return new Logic(junction.isAnd(), conditions);
    }

    private Node conditional(Syntax.If choice) {
        Node condition = condition(choice.condition());
        Node then = bind(choice.then());
        Node otherwise = bind(choice.otherwise());
        ColumnType a = Constant.isNull(then) ? otherwise.type() : then.type();
        ColumnType type = ColumnType.common(a, Constant.isNull(otherwise) ? a : otherwise.type());
        return new Conditional(
                type, condition, as(then, type.kind(), choice.then()), as(otherwise, type.kind(), choice.otherwise()));
    }

    /** The kind that two values are both read as: text gives way to anything, a decimal to a double, a date to a timestamp. */
    static ColumnType.Kind commonKind(ColumnType.Kind a, ColumnType.Kind b) {
        return a.compareTo(b) > 0 ? a : b;
    }

    private Node arithmetic(Syntax.Binary binary) {
        Operator operator = binary.operator();
        if (operator == Operator.JOIN) {
            return new Join(bind(binary.left(), ColumnType.Kind.TEXT), bind(binary.right(), ColumnType.Kind.TEXT));
        }
        Node left = bind(binary.left());
        Node right = bind(binary.right());
        boolean approximate =
                left.type().kind() == ColumnType.Kind.DOUBLE || right.type().kind() == ColumnType.Kind.DOUBLE;
        ColumnType.Kind kind = approximate ? ColumnType.Kind.DOUBLE : ColumnType.Kind.DECIMAL;
        left = as(left, kind, binary.left());
        right = as(right, kind, binary.right());
        return !approximate
                ? new Arithmetic(operator, left, right)
                : new FunctionCall(
                        "arithmetic",
                        ColumnType.DOUBLE,
                        List.of(left, right),
                        a -> Arithmetic.approximate(operator, a.real(0), a.real(1)));
    }

    private Node slice(Syntax.Slice slice) {
        List<Syntax> given = slice.arguments();
        if (given.isEmpty() || given.size() > 3) {
            throw Diagnostic.of("a substring takes [start,length]")
                    .at(slice.place())
                    .help("write it like NAME[1,3]")
                    .inputFault();
        }
        Node text = bind(slice.text());
        List<Node> operands = new ArrayList<>(List.of(as(text, ColumnType.Kind.TEXT, slice.text())));
        for (Syntax argument : given) {
            operands.add(bind(
                    argument,
                    given.size() == 3 && operands.size() == 1 ? ColumnType.Kind.TEXT : ColumnType.Kind.DECIMAL));
        }
        if (text instanceof SourceField field
                && given.size() == 2
                && operands.get(1) instanceof Constant start
                && operands.get(2) instanceof Constant length
                && start.value() instanceof BigDecimal from
                && length.value() instanceof BigDecimal count) {
            return field.slice(from.intValue(), count.intValue());
        }
        return new FunctionCall("substring", ColumnType.TEXT, operands, a -> switch (given.size()) {
            case 1 -> Substrings.last(a.span(0), a.count(1));
            case 2 -> Substrings.slice(a.span(0), a.count(1), a.count(2));
            default -> Substrings.fields(a.span(0), a.span(1), a.count(2), a.count(3));
        });
    }
}
