package dev.gatun.syntax;

import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import dev.gatun.window.WindowFrame;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells a term, to name a result column that has no alias. Ordinary terms get the names that DuckDB gives them. */
public final class TermText {
    /** A longer name is cut short. */
    public static final int MAX_LENGTH = 1_000;

    /** Terms share parts, so a spelling can be far longer than the SQL that it came from. */
    private static final int MAX_COMPARED = 1_000_000;

    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z_0-9]*");
    private static final Map<String, String> PATTERN_OPERATORS = Map.of("like", "~~", "ilike", "~~*", "glob", "~~~");

    private final StringBuilder text = new StringBuilder();

    private final int enough;

    /** @param enough the length after which it may stop */
    private TermText(int enough) {
        this.enough = enough;
    }

    /** Whether two terms are one, or are SQL that is spelled the same. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean same(Term first, Term second) {
        if (first.getClass() != second.getClass() || first.position() == null || second.position() == null) {
            return first == second;
        }
        StringBuilder text = new TermText(MAX_COMPARED).add(first).text;
        return first == second
                || (text.length() <= MAX_COMPARED && text.compareTo(new TermText(text.length()).add(second).text) == 0);
    }

    public static String of(Term term) {
        StringBuilder text = new TermText(2 * MAX_LENGTH).add(term).text;
        if (text.codePointCount(0, text.length()) <= MAX_LENGTH) {
            return text.toString();
        }
        return text.substring(0, text.offsetByCodePoints(0, MAX_LENGTH)) + "...";
    }

    private TermText add(String words) {
        text.append(words);
        return this;
    }

    private TermText add(Term term) {
        if (text.length() > enough) {
            return this;
        }
        return switch (term) {
            case Term.Name name -> qualifier(name.qualifier()).add(identifier(name.name()));
            case Term.Star star -> qualifier(star.qualifier()).add("*");
            case Term.Ordinal ordinal -> add("#" + ordinal.number());
            case Term.Default _ -> add("DEFAULT");
            case Term.Constant constant -> add(literal(constant.value()));
            case Term.Numeral numeral -> add(numeral.text());
            case Term.Parameter parameter -> add("$" + parameter.number());
            case Term.Call call -> call(call, "");
            case Term.Over over -> over(over);
            case Term.Lambda lambda ->
                add("(lambda " + String.join(", ", lambda.parameters()) + ": ")
                        .add(lambda.body())
                        .add(")");
            case Term.GroupingSets _ -> add("GROUPING SETS");
            case Term.Cast cast ->
                add(cast.lenient() ? "TRY_CAST(" : "CAST(")
                        .add(cast.operand())
                        .add(" AS " + cast.type().toString().replaceAll(",(?! )", ", ") + ")");
            case Term.Interval interval ->
                add("INTERVAL ").add(interval.amount()).add(" " + interval.unit());
            case Term.Compare compare ->
                infix(term, compare.comparison().symbol().replace("<>", "!="));
            case Term.DistinctFrom _ -> infix(term, "IS DISTINCT FROM");
            case Term.Between between ->
                add("(").add(between.operand())
                        .add(" BETWEEN ")
                        .join(List.of(between.low(), between.high()), " AND ")
                        .add(")");
            case Term.In in ->
                add("(").add(in.operand()).add(" IN (").join(in.items(), ", ").add("))");
            case Term.And _ -> infix(term, "AND");
            case Term.Or _ -> infix(term, "OR");
            case Term.Not not -> negation(not.operand());
            case Term.IsNull isNull -> add("(").add(isNull.operand()).add(" IS NULL)");
            case Term.Case choice -> choice(choice);
            case Term.Scalar scalar -> add(scalar.text());
            case Term.Exists exists -> add("EXISTS" + exists.text());
            case Term.Any any ->
                add("(").join(any.operands(), ", ").add(" " + any.comparison().symbol() + " ANY" + any.text() + ")");
            case Term.AnyElement any ->
                add("(").add(any.operand())
                        .add(" " + any.comparison().symbol() + " ANY(")
                        .add(any.list())
                        .add("))");
            case Term.Outer outer -> add(outer.term());
            case Term.Coalesce coalesce ->
                add("COALESCE(").join(coalesce.terms(), ", ").add(")");
        };
    }

    private TermText qualifier(@Nullable String qualifier) {
        return qualifier == null ? this : add(identifier(qualifier) + ".");
    }

    private TermText negation(Term negated) {
        return switch (negated) {
            case Term.IsNull isNull -> add("(").add(isNull.operand()).add(" IS NOT NULL)");
            case Term.DistinctFrom _ -> infix(negated, "IS NOT DISTINCT FROM");
            case Term.Call call when isPatternMatch(call) -> infix(call, "!" + PATTERN_OPERATORS.get(call.name()));
            default -> add("(NOT ").add(negated).add(")");
        };
    }

    /** @param last goes at the end of the brackets */
    private TermText call(Term.Call call, String last) {
        List<Term> arguments = call.arguments();
        if (isPatternMatch(call)) {
            return infix(call, PATTERN_OPERATORS.getOrDefault(call.name(), ""));
        }
        String field = Terms.fieldName(call);
        if (field != null) {
            return add(arguments.getFirst()).add("." + identifier(field));
        }
        if (call.name().equals("[]")) {
            return add(arguments.getFirst()).add("[").add(arguments.getLast()).add("]");
        }
        if (call.name().equals("struct_pack") && arguments.size() % 2 == 0) {
            add("struct_pack(");
            for (int index = 0; index < arguments.size(); index += 2) {
                String name = arguments.get(index) instanceof Term.Constant key
                        ? key.value().toString()
                        : "";
                add((index == 0 ? "" : ", ") + identifier(name) + " := ").add(arguments.get(index + 1));
            }
            return add(")");
        }
        if (call.isOperator()) {
            return arguments.size() == 1
                    ? add("(" + call.name() + "(").add(arguments.getFirst()).add("))")
                    : infix(call, call.name());
        }
        add(
                switch (call.name()) {
                    case "count" -> arguments.isEmpty() ? "count_star" : "count";
                    case "grouping", "grouping_id" -> "GROUPING";
                    default -> call.name();
                });
        add(call.distinct() ? "(DISTINCT " : "(")
                .join(arguments, ", ")
                .order(" ", call.order())
                .add(last + ")");
        return call.filter() == null
                ? this
                : add(" FILTER (WHERE ").add(call.filter()).add(")");
    }

    private TermText order(String gap, List<OrderItem> keys) {
        for (int index = 0; index < keys.size(); index++) {
            OrderItem key = keys.get(index);
            add(index == 0 ? gap + "ORDER BY " : ", ").add(key.term());
            add((key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : ""));
        }
        return this;
    }

    private TermText over(Term.Over over) {
        WindowSpec window = over.window();
        boolean partitioned = !window.partition().isEmpty();
        if (over.call().isPlain("count") && over.call().arguments().isEmpty()) {
            add("count()");
        } else {
            call(over.call(), over.ignoreNulls() ? " IGNORE NULLS" : "");
        }
        add(partitioned ? " OVER (PARTITION BY " : " OVER (").join(window.partition(), ", ");
        order(partitioned ? " " : "", window.order());
        WindowSpec.Frame frame = window.frame();
        if (frame != null) {
            add((partitioned || !window.order().isEmpty() ? " " : "") + frame.unit() + " BETWEEN ");
            bound(frame.start()).add(" AND ").bound(frame.end());
            add(frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS ? "" : " EXCLUDE " + words(frame.exclusion()));
        }
        return add(")");
    }

    private TermText bound(WindowSpec.Bound bound) {
        if (bound.offset() != null) {
            return add(bound.offset()).add(" " + bound.side());
        }
        return add((bound.side() == WindowSpec.Side.CURRENT_ROW ? "" : "UNBOUNDED ") + words(bound.side()));
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    private static boolean isPatternMatch(Term.Call call) {
        return PATTERN_OPERATORS.containsKey(call.name()) && call.arguments().size() == 2;
    }

    private TermText choice(Term.Case choice) {
        add("CASE ");
        for (int branch = 0; branch < choice.conditions().size(); branch++) {
            add(" WHEN (").add(choice.conditions().get(branch));
            add(") THEN (").add(choice.results().get(branch)).add(")");
        }
        return choice.otherwise() == null
                ? add(" ELSE NULL END")
                : add(" ELSE ").add(choice.otherwise()).add(" END");
    }

    private TermText infix(Term term, String operator) {
        return add("(").join(Terms.operands(term), " " + operator + " ").add(")");
    }

    private TermText join(List<Term> terms, String separator) {
        for (int index = 0; index < terms.size(); index++) {
            add(index == 0 ? "" : separator).add(terms.get(index));
        }
        return this;
    }

    private static String identifier(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static String literal(Value value) {
        return switch (value) {
            case Value.Null _ -> "NULL";
            case Value.Floating floating -> Double.toString(floating.number());
            case Value.Bytes bytes -> "'" + bytes.toString().replace("'", "''") + "'";
            case Value.Integral integral ->
                switch (integral.type()) {
                    case PrimitiveType.BOOLEAN ->
                        Boolean.toString(integral.bits().signum() != 0);
                    case DecimalType decimal -> new BigDecimal(integral.bits(), decimal.scale()).toPlainString();
                    case PrimitiveType type
                    when type.isInteger() -> integral.bits().toString();
                    case Type type -> type.toString();
                };
        };
    }
}
