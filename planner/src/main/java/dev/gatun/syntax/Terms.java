package dev.gatun.syntax;

import dev.gatun.expression.Comparison;
import dev.gatun.function.library.json.JsonLibrary;
import dev.gatun.type.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The structure of terms. */
public final class Terms {
    /** The function that {@code x::JSON} calls. */
    public static final String CAST_TO_JSON = JsonLibrary.CAST;

    private Terms() {}

    /** The terms directly inside {@code term}. Those of an AND in an AND, or an OR in an OR, are the outer one's. */
    public static List<Term> operands(Term term) {
        return switch (term) {
            case Term.Name _,
                    Term.Star _,
                    Term.GroupingSets _,
                    Term.Ordinal _,
                    Term.Default _,
                    Term.Constant _,
                    Term.Numeral _,
                    Term.Parameter _ -> List.of();
            case Term.Call call ->
                join(
                        join(call.arguments(), optional(call.filter())),
                        call.order().stream().map(OrderItem::term).toList());
            case Term.Over over -> join(operands(over.call()), over.window().terms());
            case Term.Lambda lambda -> List.of(lambda.body());
            case Term.Cast cast -> List.of(cast.operand());
            case Term.Interval interval -> List.of(interval.amount());
            case Term.Compare compare -> List.of(compare.left(), compare.right());
            case Term.DistinctFrom distinct -> List.of(distinct.left(), distinct.right());
            case Term.Between between -> List.of(between.operand(), between.low(), between.high());
            case Term.In in -> join(List.of(in.operand()), in.items());
            case Term.And _, Term.Or _ -> chained(term);
            case Term.Not not -> List.of(not.operand());
            case Term.IsNull isNull -> List.of(isNull.operand());
            case Term.Case choice -> join(join(choice.conditions(), choice.results()), optional(choice.otherwise()));
            case Term.Coalesce coalesce -> coalesce.terms();
            case Term.Scalar _, Term.Exists _, Term.Outer _ -> List.of();
            case Term.AnyElement any -> List.of(any.operand(), any.list());
            case Term.Any any -> any.operands();
        };
    }

    /** {@code *} and nothing more, or ALL after GROUP BY or ORDER BY. */
    public static boolean isBareStar(Term term) {
        return term instanceof Term.Star star
                && star.qualifier() == null
                && star.changes().isEmpty();
    }

    /** {@code (a, b)} */
    public static Term row(List<Term> values, @Nullable Position position) {
        return new Term.Call("row", values, position);
    }

    public static boolean isRow(Term term) {
        return term instanceof Term.Call call && call.isPlain("row");
    }

    /** The values of a row, or anything else by itself. */
    public static List<Term> values(Term term) {
        return isRow(term) ? operands(term) : List.of(term);
    }

    /** Whether the comparison holds between {@code operand}, which may be a row, and some row of {@code query}. */
    public static Term anyRow(
            Comparison comparison, Term operand, Relation query, String text, @Nullable Position position) {
        List<Term> operands = values(operand);
        if (operands.size() > 1 && comparison != Comparison.EQUAL) {
            throw Errors.unsupported(position, "a row of several values in a comparison other than IN");
        }
        return new Term.Any(comparison, operands, query, text, position);
    }

    /** Whether the comparison holds between {@code operand} and some element of {@code list}. */
    public static Term anyElement(Comparison comparison, Term operand, Term list, @Nullable Position position) {
        if (comparison == Comparison.EQUAL
                && list instanceof Term.Call call
                && call.isPlain("list_value")
                && !call.arguments().isEmpty()) {
            return new Term.In(operand, call.arguments(), position);
        }
        return new Term.AnyElement(comparison, operand, list, position);
    }

    /** {@code operand.name} */
    public static Term field(Term operand, String name, @Nullable Position position) {
        return new Term.Call(".", List.of(operand, new Term.Constant(Value.of(name), position)), position);
    }

    /** The name in a term that {@link #field} made, or null for any other. */
    public static @Nullable String fieldName(Term term) {
        return term instanceof Term.Call call
                        && call.name().equals(".")
                        && call.arguments().getLast() instanceof Term.Constant(Value.Bytes name, Position _)
                ? name.text()
                : null;
    }

    /** A loop, since a DataFrame builds a chain as a tree as deep as the chain is long. */
    private static List<Term> chained(Term chain) {
        List<Term> links = new ArrayList<>();
        Deque<Term> pending = new ArrayDeque<>(List.of(chain));
        while (!pending.isEmpty()) {
            switch (pending.pop()) {
                case Term.And and
                when chain instanceof Term.And -> and.terms().reversed().forEach(pending::push);
                case Term.Or or
                when chain instanceof Term.Or -> or.terms().reversed().forEach(pending::push);
                case Term link -> links.add(link);
            }
            if (links.size() > Limits.EXPRESSION_SIZE) {
                throw Limits.expressionTooLarge(chain.position());
            }
        }
        return links;
    }

    private static List<Term> optional(@Nullable Term term) {
        return term == null ? List.of() : List.of(term);
    }

    private static List<Term> join(List<Term> first, List<Term> second) {
        List<Term> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
