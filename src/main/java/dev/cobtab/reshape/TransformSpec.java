package dev.cobtab.reshape;

import dev.cobtab.diagnostic.Diagnostic;
import dev.cobtab.diagnostic.PlacedText;
import dev.cobtab.diagnostic.Words;
import dev.cobtab.table.Schema;
import dev.cobtab.table.TypedAs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a transform does: stage variables in order, then each output's constraint and derivations. */
public record TransformSpec(List<Variable> variables, List<Output> outputs) {
    /** With no value it keeps its initial one. */
    public record Variable(
            PlacedText name,
            @Nullable PlacedText initial,
            @Nullable PlacedText value,
            @Nullable TypedAs type) {}

    /** With no value it is the input column, variable or other derivation of that name. */
    public record Derivation(
            PlacedText name,
            @Nullable PlacedText value,
            @Nullable TypedAs type) {}

    /** Which rows an output takes: those that meet its constraint, those that met no other's, or those that failed. */
    public enum Role {
        CONSTRAINED,
        OTHERWISE,
        REJECT
    }

    /**
     * @param columns all of its columns; if empty, the input's with {@code set} added or replaced, less {@code drop}
     */
    public record Output(
            String name,
            Role role,
            List<PlacedText> where,
            List<Derivation> columns,
            List<Derivation> set,
            List<PlacedText> drop) {
        List<Derivation> columnsOver(Schema input) {
            if (!columns.isEmpty()) {
                return columns.stream()
                        .map(column -> column.value != null
                                ? column
                                : set.stream()
                                        .filter(other -> same(other.name.text(), column.name.text()))
                                        .findFirst()
                                        .orElse(column))
                        .toList();
            }
            List<Derivation> all = new ArrayList<>();
            input.columnNames()
                    .forEach(column -> all.add(new Derivation(PlacedText.inOption("column", column), null, null)));
            for (Derivation derivation : set) {
                int position = input.indexOf(derivation.name.text());
                if (position >= 0) {
                    all.set(position, new Derivation(all.get(position).name, derivation.value, derivation.type));
                } else {
                    all.add(derivation);
                }
            }
            for (PlacedText dropped : drop) {
                List<String> names =
                        all.stream().map(column -> column.name.text()).toList();
                if (!all.removeIf(column -> same(column.name.text(), dropped.text()))) {
                    throw Diagnostic.of("there is no column " + dropped.text() + " to drop")
                            .at(dropped.place())
                            .help(Words.suggest(dropped.text(), names))
                            .inputFault();
                }
            }
            return all;
        }
    }

    static boolean same(String a, String b) {
        return Schema.fold(a).equals(Schema.fold(b));
    }
}
