package dev.gatun;

import dev.gatun.dataset.Locations;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.sql.SqlText;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.syntax.Term;
import dev.gatun.type.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script, not yet parsed. Its errors give their place in the whole script. */
public final class ScriptStatement {
    private static final Relation NO_RESULT = new Relation.Limit(Relation.Values.ONE_EMPTY_ROW, Expr.termOf(0), null);

    private final Engine engine;
    private final SqlText text;

    ScriptStatement(Engine engine, SqlText text) {
        this.engine = engine;
        this.text = text;
    }

    /** Does what {@link Gatun#sql} does. */
    public DataFrame run(@Nullable Object @Nullable ... parameters) {
        Tables tables = engine.tables();
        // Java passes a lone null as the array itself.
        List<Value> values = Arrays.stream(parameters == null ? new Object[1] : parameters)
                .map(JavaValues::toValue)
                .toList();
        return switch (engine.plans().parse(text, !values.isEmpty())) {
            case Statement.Query(Relation query) -> engine.checked(new Relation.Bound(query, values));
            case Statement.Explain(Relation query, boolean analyze) ->
                column("plan", engine.explain(new Relation.Bound(query, values), analyze));
            case Statement.Copy copy -> {
                Relation query = new Relation.Bound(copy.query(), values);
                yield column("count", List.of(Copy.toLocation(engine, query, copy.path(), copy.options())));
            }
            case Statement.CopyFrom copy -> {
                refuse(values);
                yield column("count", List.of(engine.loads().copy(copy)));
            }
            case Statement.CreateView view ->
                command(values, () -> {
                    engine.checkView(view.name(), view.query());
                    tables.create(List.of(Tables.Entry.of(view, text.text())), view.whenTaken(), view.position());
                });
            case Statement.DropView drop ->
                command(values, () -> tables.drop(drop.name(), true, drop.ifExists(), drop.position()));
            case Statement.CreateTable create ->
                command(values, () -> engine.loads().create(create, text.text()));
            case Statement.CreateTableAs create ->
                column("count", List.of(engine.loads().create(create, values)));
            case Statement.Insert insert ->
                column("count", List.of(engine.loads().insert(insert, values)));
            case Statement.Change change -> column("count", List.of(new Changes(engine).run(change, values)));
            case Statement.CreateIndex index -> command(values, () -> new IndexStatements(engine).create(index));
            case Statement.DropIndex index -> command(values, () -> new IndexStatements(engine).drop(index));
            case Statement.ExportDatabase(String folder) ->
                command(values, new SavedDatabase(engine, Locations.path(folder))::save);
            case Statement.ImportDatabase(String folder) ->
                command(values, new SavedDatabase(engine, Locations.path(folder))::load);
            case Statement.DropTable drop ->
                command(values, () -> tables.drop(drop.name(), false, drop.ifExists(), drop.position()));
            case Statement.SetTimeZone set -> command(values, () -> engine.setZone(set.zone()));
        };
    }

    /** The statement's text. */
    @Override
    public String toString() {
        return text.text();
    }

    private static void refuse(List<Value> parameters) {
        if (!parameters.isEmpty()) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "this statement takes no parameters");
        }
    }

    private DataFrame command(List<Value> parameters, Runnable action) {
        refuse(parameters);
        action.run();
        return new DataFrame(engine, NO_RESULT);
    }

    private DataFrame column(String name, List<?> values) {
        List<List<Term>> rows =
                values.stream().map(value -> List.of(Expr.termOf(value))).toList();
        return new DataFrame(engine, new Relation.Alias(new Relation.Values(rows, null), name, List.of(name), null));
    }
}
