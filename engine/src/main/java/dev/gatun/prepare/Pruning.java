package dev.gatun.prepare;

import dev.gatun.catalog.Catalog;
import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.dataset.Dataset;
import dev.gatun.error.GatunException;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.file.FileErrors;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.optimize.Optimizer;
import dev.gatun.optimize.Rule;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.SharedPlan;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Relation;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Resolves a query so that it neither opens nor scans the files that conditions on their paths rule out. The conditions
 * are known only once names are resolved, and the columns only once files are open. So it resolves against the
 * columns known so far, opens the files that are left, and starts over if those bring other columns or types.
 */
public final class Pruning implements Catalog {
    private static final Set<Rule> PUSHING =
            EnumSet.of(Rule.INLINE_SHARED, Rule.SIMPLIFY_EXPRESSIONS, Rule.OUTER_TO_INNER, Rule.PUSH_FILTERS);

    /** Enough to know most datasets whole, and few enough to cost little where a query reads one file of 10,000. */
    private static final int FILES_FOR_A_STAR = 64;

    private final Catalog catalog;
    private final MemoryPool pool;
    private final Map<FileSpec, TableSource> files = new HashMap<>();

    public Pruning(Catalog catalog, MemoryPool pool) {
        this.catalog = catalog;
        this.pool = pool;
    }

    public LogicalPlan resolve(Function<Catalog, LogicalPlan> resolver) {
        while (true) {
            LogicalPlan plan = withEnoughColumns(resolver);
            if (files.values().stream().noneMatch(table -> table instanceof Dataset dataset && dataset.canBePruned())) {
                return plan;
            }
            Map<Dataset, BitSet> read = new HashMap<>();
            collect(Optimizer.optimize(plan, PUSHING), read, new HashSet<>());
            Map<TableSource, TableSource> pruned = new HashMap<>();
            read.forEach((dataset, chosen) -> {
                Dataset described = (showsEveryColumn(plan, dataset)
                                ? dataset.describingReadable(FILES_FOR_A_STAR)
                                : dataset)
                        .describing(chosen);
                files.replaceAll((_, table) -> table.equals(dataset) ? described : table);
                pruned.put(dataset, described.only(chosen));
            });
            if (pruned.entrySet().stream()
                    .allMatch(both ->
                            both.getKey().schema().equals(both.getValue().schema()))) {
                return Scans.replace(plan, table -> pruned.getOrDefault(table, table));
            }
        }
    }

    /** Where resolving fails, a file that is not yet open may have the column or the type that it lacked. */
    public <T> T withEnoughColumns(Function<Catalog, T> resolver) {
        try {
            return resolver.apply(this);
        } catch (GatunException failure) {
            if (FileErrors.isStop(failure)
                    || files.values().stream()
                            .noneMatch(table -> table instanceof Dataset dataset && !dataset.isDescribed())) {
                throw failure;
            }
            files.replaceAll((_, table) ->
                    table instanceof Dataset dataset ? dataset.describingReadable(dataset.fileCount()) : table);
            return resolver.apply(this);
        }
    }

    @Override
    public Optional<Relation> find(String name) {
        return catalog.find(name);
    }

    @Override
    public Collection<String> names() {
        return catalog.names();
    }

    @Override
    public TableSource file(FileSpec spec) {
        return files.computeIfAbsent(spec, catalog::file);
    }

    /** As {@code SELECT *} does, whose columns should not depend on its conditions. */
    private static boolean showsEveryColumn(LogicalPlan plan, Dataset dataset) {
        Set<String> shown = new HashSet<>(plan.schema().names());
        return dataset.fileFields().stream().allMatch(field -> shown.contains(field.name()));
    }

    private void collect(LogicalPlan plan, Map<Dataset, BitSet> read, Set<SharedPlan> seen) {
        LogicalPlan below = plan instanceof LogicalPlan.Filter filter ? filter.input() : plan;
        if (below instanceof LogicalPlan.Scan(Dataset dataset, List<Integer> columns)) {
            BitSet chosen = new BitSet();
            chosen.set(0, dataset.fileCount());
            if (plan instanceof LogicalPlan.Filter filter) {
                for (Expression condition : Conditions.conjuncts(filter.condition())) {
                    narrow(chosen, dataset, Columns.renumber(condition, columns::get));
                }
            }
            read.computeIfAbsent(dataset, _ -> new BitSet()).or(chosen);
        } else if (plan instanceof LogicalPlan.Shared reader && seen.add(reader.shared())) {
            collect(reader.shared().plan(), read, seen);
        } else {
            plan.inputs().forEach(input -> collect(input, read, seen));
        }
    }

    /** Tests as much of {@code condition} as needs only the paths, with each file as one row. */
    private void narrow(BitSet chosen, Dataset dataset, Expression condition) {
        int first = dataset.firstPathColumn();
        Expression test = Columns.areWithin(Columns.of(condition), first, dataset.endOfPathColumns())
                ? condition
                : Conditions.implied(condition, first, dataset.endOfPathColumns());
        if (test.isVolatile() || test.equals(Conditions.TRUE)) {
            return;
        }
        int[] candidates = chosen.stream().toArray();
        try (Scratch lasting = new Scratch(pool);
                Scratch scratch = new Scratch(pool)) {
            Evaluator evaluator = new Evaluator(List.of(test), lasting);
            for (int start = 0; start < candidates.length; start += Batch.DEFAULT_ROWS) {
                int[] some =
                        Arrays.copyOfRange(candidates, start, Math.min(candidates.length, start + Batch.DEFAULT_ROWS));
                Batch.Loader paths = (column, _, owner) -> Values.toColumn(
                        dataset.schema().field(column).type(),
                        IntStream.of(some)
                                .mapToObj(file -> dataset.pathValue(file, column))
                                .toList(),
                        owner);
                Batch batch = new Batch(dataset.schema().size(), Selection.all(some.length, scratch), paths, scratch);
                evaluator.filter(batch, scratch);
                for (int row = 0; row < some.length; row++) {
                    chosen.set(some[row], Bits.get(batch.selection().bitmap().address(), row));
                }
                scratch.reset();
            }
        } catch (GatunException _) {
            // The query raises it, if a row gets so far.
        }
    }
}
