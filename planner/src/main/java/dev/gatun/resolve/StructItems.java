package dev.gatun.resolve;

import static java.util.Objects.requireNonNull;

import dev.gatun.error.ErrorCode;
import dev.gatun.scope.Scope;
import dev.gatun.scope.SelectList;
import dev.gatun.scope.StarChanges;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import dev.gatun.syntax.Terms;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Turns the select items that stand for a struct's fields, {@code s.*} and {@code UNNEST(s)}, into one for each. */
final class StructItems {
    private final Context context;
    private final Scope scope;
    private final List<SelectItem> items = new ArrayList<>();

    private StructItems(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
    }

    static List<SelectItem> expand(Context context, Scope scope, List<SelectItem> written) {
        StructItems expansion = new StructItems(context, scope);
        written.forEach(expansion::add);
        return expansion.items;
    }

    private void add(SelectItem item) {
        if (item.term() instanceof Term.Star star
                && star.qualifier() != null
                && item.alias() == null
                && scope.indexesOf(star.qualifier()).isEmpty()) {
            Term.Name name = new Term.Name(null, star.qualifier(), star.position());
            int column = scope.find(name);
            if (column >= 0 && scope.input(column).type() instanceof StructType struct) {
                int first = items.size();
                addFields(name, struct, false);
                List<SelectItem> fields = items.subList(first, items.size());
                List<StarChanges.Column> columns = fields.stream()
                        .map(field -> new StarChanges.Column(name.name(), requireNonNull(field.alias()), field))
                        .toList();
                fields.clear();
                items.addAll(StarChanges.apply(star, columns));
                return;
            }
        }
        if (item.term() instanceof Term.Call call && Unnests.isCall(call)) {
            boolean recursive = Unnests.isRecursive(call);
            Type type = typeOfOperand(call);
            if (type instanceof StructType struct) {
                addFields(call.arguments().getFirst(), struct, recursive);
                return;
            }
            if (recursive && type instanceof ListType list && list.element() instanceof StructType struct) {
                addFields(call, struct, true);
                return;
            }
        }
        items.add(item);
    }

    private void addFields(Term operand, StructType struct, boolean recursive) {
        for (int index = 0; index < struct.fields().size(); index++) {
            Field field = struct.fields().get(index);
            if (struct.indexOf(field.name()) != index) {
                throw Errors.at(operand.position(), ErrorCode.NOT_FOUND, "field \"" + field.name() + "\" is ambiguous");
            }
            Term value = Terms.field(operand, field.name(), operand.position());
            if (recursive && field.type() instanceof StructType inner) {
                addFields(value, inner, true);
            } else {
                items.add(new SelectItem(value, field.name()));
            }
        }
    }

    /** The operand may hold aggregates, so it is tried as if every column were a key. */
    private Type typeOfOperand(Term.Call call) {
        SelectList names = new SelectList(scope, items);
        List<Grouping.Key> keys = scope.inputs().stream()
                .map(column -> new Grouping.Key(call, column, false))
                .toList();
        TermResolver trial = new GroupResolver(context, names, new Grouping(context, List.of(keys)), false);
        return Unnests.operand(call, trial.adding(new Additions(context, new Unnests(Unnests.UNPLACED))))
                .type();
    }
}
