package dev.gatun.catalog;

import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.TableKey;
import java.util.List;

/** A table whose columns have more to them than a name and a type. */
public interface DefinedTable {
    List<ColumnDefinition> columns();

    List<TableKey> keys();
}
