package dev.gatun.resolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.catalog.Catalog;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.key.SortKey;
import dev.gatun.pipeline.Source;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.OrderItem;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.SelectItem;
import dev.gatun.syntax.Term;
import dev.gatun.type.Field;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Value;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What SQL text cannot express. The rest of name resolution is tested by the engine's SQL files. */
class ResolverTest {
    private record Table(Schema schema) implements TableSource {
        @Override
        public Source scan(List<Integer> columns) {
            throw new AssertionError("resolving reads nothing");
        }
    }

    private static final class NoTables implements Catalog {
        @Override
        public Optional<Relation> find(String name) {
            return Optional.empty();
        }

        @Override
        public Collection<String> names() {
            return List.of();
        }

        @Override
        public TableSource file(FileSpec files) {
            Object path = files.locations().getFirst();
            throw new GatunException(ErrorCode.NOT_FOUND, "file \"" + path + "\" not found. Check the path.");
        }
    }

    private static final Field ID = new Field("id", PrimitiveType.BIGINT);
    private static final Relation WITH_LIST = table(new Field("tags", new OpaqueType("LIST")), ID);

    private static Relation table(Field... fields) {
        return new Relation.Source(new Table(Schema.of(fields)));
    }

    private static Term name(String name) {
        return new Term.Name(null, name, null);
    }

    private static Relation select(Relation input, Term... terms) {
        return new Relation.Select(
                input, Stream.of(terms).map(term -> new SelectItem(term, null)).toList());
    }

    private static LogicalPlan resolve(Relation relation, Value... parameters) {
        return new Resolver(new NoTables(), ZoneOffset.UTC, Instant.EPOCH).resolve(relation, List.of(parameters));
    }

    @Test
    void anOpaqueColumnIsRefusedOnlyWhenRead() {
        Relation steps = new Relation.Sort(
                new Relation.WithColumn(WITH_LIST, "copy", name("id")),
                List.of(new OrderItem(name("id"), true, false)));
        assertThat(resolve(select(steps, name("id"))).schema()).isEqualTo(Schema.of(ID));

        for (Relation reading : List.of(
                WITH_LIST,
                steps,
                select(WITH_LIST, new Term.Star(null, null)),
                select(WITH_LIST, new Term.IsNull(name("TAGS"), null)))) {
            assertThatThrownBy(() -> resolve(reading))
                    .hasMessageStartingWith("column \"tags\" has the unsupported type LIST");
        }
    }

    @Test
    void caseTellsColumnsApartOnlyWhenItMust() {
        Field upper = new Field("ID", PrimitiveType.DATE);
        Relation both = table(ID, upper);

        assertThat(resolve(select(both, name("ID"), name("id"))).schema()).isEqualTo(Schema.of(upper, ID));
        assertThatThrownBy(() -> resolve(select(both, name("Id")))).hasMessage("column \"Id\" is ambiguous");
    }

    @Test
    void aStarReadsColumnsWhoseNamesRepeat() {
        Field other = new Field("id", PrimitiveType.DATE);

        assertThat(resolve(select(table(ID, other), new Term.Star(null, null))).schema())
                .isEqualTo(Schema.of(ID, other));
    }

    @Test
    void aBoundQueryKeepsItsParametersToItself() {
        Term first = new Term.Parameter(1, null);
        Relation inner = new Relation.Bound(select(Relation.Values.ONE_EMPTY_ROW, first), List.of(Value.TRUE));

        assertThat(resolve(select(inner, name("$1"), first), Value.of("text"))
                        .schema()
                        .types())
                .containsExactly(PrimitiveType.BOOLEAN, PrimitiveType.VARCHAR);
        assertThatThrownBy(() -> resolve(inner, Value.TRUE))
                .hasMessage("the query has 0 parameters but was given 1 value");
    }

    @Test
    void aMergeTakesInputsOfTheSameTypesAndKeysThatAreColumns() {
        List<OrderItem> byId = List.of(new OrderItem(name("id"), true, true));
        Relation ids = table(ID);

        assertThat(resolve(new Relation.Merge(List.of(ids, ids), byId)))
                .isInstanceOfSatisfying(
                        LogicalPlan.Merge.class,
                        merge -> assertThat(merge.keys()).containsExactly(new SortKey(0, true, true)));
        assertThatThrownBy(() -> resolve(new Relation.Merge(List.of(ids, table(ID, ID)), byId)))
                .hasMessage("input 2 of the merge has the types [BIGINT, BIGINT], but the first has [BIGINT]");
        OrderItem computed = new OrderItem(new Term.IsNull(name("id"), null), false, false);
        assertThatThrownBy(() -> resolve(new Relation.Merge(List.of(ids), List.of(computed))))
                .hasMessage("the merge key (id IS NULL) is not a column");
    }

    @Test
    void mergesThatDoubleAreRefused() {
        List<OrderItem> byId = List.of(new OrderItem(name("id"), false, false));
        Relation doubled = Stream.iterate(table(ID), input -> new Relation.Merge(List.of(input, input), byId))
                .skip(60)
                .findFirst()
                .orElseThrow();

        assertThatThrownBy(() -> resolve(doubled)).hasMessage("query has more than 100000 tables and operations");
    }

    @Test
    void aPositionEndsTheFirstSentenceOfAnError() {
        assertThatThrownBy(() -> resolve(new Relation.File("a. b", new Position(2, 6))))
                .hasMessage("file \"a. b\" not found at line 2, column 6. Check the path.");
    }
}
