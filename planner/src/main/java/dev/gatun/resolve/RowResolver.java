package dev.gatun.resolve;

import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.scope.Names;
import dev.gatun.scope.Scope;
import dev.gatun.scope.SelectList;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves terms that are computed for each input row, and so hold no aggregate. */
final class RowResolver extends TermResolver {
    RowResolver(Context context, SelectList names, String place) {
        super(context, names, place);
    }

    /** For terms that see only columns. */
    RowResolver(Context context, Scope scope, String place) {
        this(context, new SelectList(scope, List.of()), place);
    }

    @Override
    @Nullable
    Expression whole(Term term) {
        if (term instanceof Term.Call call && (rules.isAggregate(call.name()) || Grouping.isIndicator(call))) {
            if (context.enclosing() != null && names.isOfOuterColumns(call)) {
                return context.enclosing().outerValue(call);
            }
            throw notAllowed(Grouping.isIndicator(call) ? "GROUPING" : "the aggregate " + call.name(), call);
        }
        return term instanceof Term.Name name ? lookUp(name) : null;
    }

    private Expression lookUp(Term.Name name) {
        int column = names.column(name);
        if (column >= 0) {
            names.scope().columns().get(column).checkReadable(name.position());
            return names.scope().input(column);
        }
        int item = names.alias(name);
        if (item >= 0) {
            return context.reuse(names.inItem(item, this::resolve), name);
        }
        Enclosing enclosing = context.enclosing();
        if (enclosing != null && enclosing.has(name)) {
            return enclosing.outerValue(name);
        }
        if (Names.isFunction(name)) {
            return Errors.locating(name.position(), () -> rules.call(Names.key(name.name()), List.of()));
        }
        List<Integer> ofTable = names.wholeRow(name);
        if (!ofTable.isEmpty()) {
            return wholeRow(ofTable, name);
        }
        throw names.notFound(name, enclosing == null ? List.of() : enclosing.columns());
    }

    /** A table's name stands for a struct of its columns. */
    private Expression wholeRow(List<Integer> indexes, Term.Name table) {
        List<Expression> fields = new ArrayList<>();
        for (int index : indexes) {
            Scope.Column column = names.scope().columns().get(index);
            column.checkReadable(table.position());
            fields.add(Constants.of(column.name()));
            fields.add(names.scope().input(index));
        }
        return Errors.locating(table.position(), () -> rules.call("struct_pack", fields));
    }
}
