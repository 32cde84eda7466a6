package dev.gatun.scope;

import dev.gatun.error.ErrorCode;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.TermText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Applies a star's EXCLUDE, REPLACE and RENAME to the items that it stands for. */
public final class StarChanges {
    /** @param table what may qualify {@code name} */
    public record Column(@Nullable String table, String name, SelectItem item) {}

    private StarChanges() {}

    public static List<SelectItem> apply(Term.Star star, List<Column> columns) {
        Map<String, List<Integer>> byName = new HashMap<>();
        for (int index = 0; index < columns.size() && !star.changes().isEmpty(); index++) {
            byName.computeIfAbsent(Names.key(columns.get(index).name()), _ -> new ArrayList<>())
                    .add(index);
        }
        Map<Integer, List<SelectItem>> changed = new HashMap<>();
        for (Term.Star.Change change : star.changes()) {
            Term.Name name = change.column();
            List<Integer> matches = byName.getOrDefault(Names.key(name.name()), List.of()).stream()
                    .filter(index -> name.qualifier() == null
                            || name.qualifier()
                                    .equalsIgnoreCase(columns.get(index).table()))
                    .toList();
            if (matches.isEmpty()) {
                List<String> valid = columns.stream().map(Column::name).toList();
                throw Names.notFound("column", TermText.of(name).replace("\"", ""), valid, name.position());
            }
            for (int index : matches) {
                if (changed.put(index, changed(columns.get(index), change, index == matches.getFirst())) != null) {
                    throw Errors.at(
                            name.position(),
                            ErrorCode.INVALID_ARGUMENT,
                            "* changes column \"" + name.name() + "\" twice");
                }
            }
        }
        return IntStream.range(0, columns.size())
                .mapToObj(index ->
                        changed.getOrDefault(index, List.of(columns.get(index).item())))
                .flatMap(List::stream)
                .toList();
    }

    /** One replacement stands for all the columns of its name. */
    private static List<SelectItem> changed(Column column, Term.Star.Change change, boolean first) {
        return switch (change) {
            case Term.Star.Exclude _ -> List.of();
            case Term.Star.Replace replace ->
                first ? List.of(new SelectItem(replace.value(), replace.column().name())) : List.of();
            case Term.Star.Rename rename -> List.of(new SelectItem(column.item().term(), rename.name()));
        };
    }
}
