package dev.gatun.sql;

import dev.gatun.error.ErrorCode;
import dev.gatun.sql.grammar.SqlGrammar.ColumnDefinitionContext;
import dev.gatun.sql.grammar.SqlGrammar.ColumnDefinitionsContext;
import dev.gatun.sql.grammar.SqlGrammar.ColumnOptionContext;
import dev.gatun.sql.grammar.SqlGrammar.KeyKindContext;
import dev.gatun.sql.grammar.SqlGrammar.TableKeyContext;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.TableKey;
import dev.gatun.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the columns and keys of one CREATE TABLE. */
final class ColumnsBinder {
    private final TermBinder terms;
    private final Map<String, ColumnDefinition> columns = new LinkedHashMap<>();
    private final List<TableKey> keys = new ArrayList<>();

    ColumnsBinder(TermBinder terms, ColumnDefinitionsContext definitions) {
        this.terms = terms;
        definitions.columnDefinition().forEach(this::addColumn);
        for (TableKeyContext key : definitions.tableKey()) {
            addKey(key.keyKind(), QueryBinder.names(key.columnNames()));
        }
    }

    List<ColumnDefinition> columns() {
        return List.copyOf(columns.values());
    }

    List<TableKey> keys() {
        return List.copyOf(keys);
    }

    private void addColumn(ColumnDefinitionContext column) {
        boolean notNull = false;
        Term defaultValue = null;
        for (ColumnOptionContext option : column.columnOption()) {
            notNull |= option.NOT() != null;
            if (option.value() != null) {
                if (defaultValue != null) {
                    throw SyntaxErrors.unexpected(option.getStart(), "A column has only one default.");
                }
                defaultValue = terms.bind(option.value());
            }
        }
        String name = Tokens.name(column.name());
        Position position = Tokens.position(column);
        if (put(new ColumnDefinition(name, TypeBinder.bind(column.type()), notNull, defaultValue)) != null) {
            throw Errors.at(position, ErrorCode.ALREADY_EXISTS, "column \"" + name + "\" is defined twice");
        }
        for (ColumnOptionContext option : column.columnOption()) {
            if (option.keyKind() != null) {
                addKey(option.keyKind(), List.of(new Term.Name(null, name, position)));
            }
        }
    }

    private void addKey(KeyKindContext kind, List<Term.Name> written) {
        boolean primary = kind.PRIMARY() != null;
        if (primary && keys.stream().anyMatch(TableKey::primary)) {
            throw SyntaxErrors.unexpected(kind.getStart(), "A table has only one primary key.");
        }
        Set<String> names = new LinkedHashSet<>();
        for (Term.Name name : written) {
            ColumnDefinition column = columns.get(name.name().toLowerCase(Locale.ROOT));
            if (column == null) {
                throw Errors.at(name.position(), ErrorCode.NOT_FOUND, "key column \"" + name.name() + "\" not found");
            }
            if (!names.add(column.name())) {
                throw Errors.at(
                        name.position(), ErrorCode.ALREADY_EXISTS, "the key has column \"" + name.name() + "\" twice");
            }
            put(new ColumnDefinition(column.name(), column.type(), column.notNull() || primary, column.defaultValue()));
        }
        keys.add(new TableKey(List.copyOf(names), primary));
    }

    private @Nullable ColumnDefinition put(ColumnDefinition column) {
        return columns.put(column.name().toLowerCase(Locale.ROOT), column);
    }
}
