package dev.gatun.adapt;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.export.Rows;
import dev.gatun.extend.JavaTable;
import dev.gatun.host.UserCode;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.Schema;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** The rows that are left in a JDBC result, for one scan. It stays its owner's to close. */
public final class JdbcTable implements JavaTable {
    /** For a NUMERIC that states no precision. */
    private static final DecimalType UNCONSTRAINED = new DecimalType(DecimalType.MAX_PRECISION, 10);

    private static final int MICROSECOND_DIGITS = 6;

    private final ResultSet results;
    private final Schema schema;
    private final AtomicBoolean scanned = new AtomicBoolean();

    public JdbcTable(ResultSet results) {
        this.results = results;
        try {
            ResultSetMetaData columns = results.getMetaData();
            List<Field> fields = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                fields.add(new Field(columns.getColumnLabel(column), typeOf(columns, column)));
            }
            this.schema = new Schema(fields);
        } catch (SQLException failure) {
            throw UserCode.failure("table " + this, failure);
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Rows scan(List<Integer> columns, List<Filter> filters) {
        if (scanned.getAndSet(true)) {
            throw new GatunException(ErrorCode.CLOSED, "it can be read only once. Keep its rows with cache()");
        }
        // Some drivers give a row's values only from left to right.
        int[] ascending = columns.stream().mapToInt(column -> column).sorted().toArray();
        return row -> {
            if (!results.next()) {
                return false;
            }
            for (int column : ascending) {
                copy(column, row);
            }
            return true;
        };
    }

    @Override
    public String toString() {
        return "JDBC result";
    }

    private void copy(int column, Row row) throws SQLException {
        int at = column + 1;
        switch (schema.field(column).type()) {
            case PrimitiveType.BOOLEAN -> row.set(column, results.getBoolean(at));
            case PrimitiveType.FLOAT -> row.set(column, results.getFloat(at));
            case PrimitiveType.DOUBLE -> row.set(column, results.getDouble(at));
            case PrimitiveType.VARCHAR -> row.set(column, results.getString(at));
            case PrimitiveType.BLOB -> row.set(column, results.getBytes(at));
            case PrimitiveType.DATE -> row.set(column, results.getObject(at, LocalDate.class));
            case DecimalType _ -> row.set(column, results.getBigDecimal(at));
            case TimeType _ -> row.set(column, results.getObject(at, LocalTime.class));
            case TimestampType it when it.isInstant() -> row.set(column, results.getObject(at, OffsetDateTime.class));
            case TimestampType _ -> row.set(column, results.getObject(at, LocalDateTime.class));
            default -> row.set(column, results.getLong(at));
        }
        if (results.wasNull()) {
            row.set(column, null);
        }
    }

    private static Type typeOf(ResultSetMetaData columns, int column) throws SQLException {
        String name = columns.getColumnTypeName(column);
        return switch (columns.getColumnType(column)) {
            case Types.BOOLEAN, Types.BIT -> PrimitiveType.BOOLEAN;
            case Types.TINYINT -> columns.isSigned(column) ? PrimitiveType.TINYINT : PrimitiveType.SMALLINT;
            case Types.SMALLINT -> columns.isSigned(column) ? PrimitiveType.SMALLINT : PrimitiveType.INTEGER;
            case Types.INTEGER -> columns.isSigned(column) ? PrimitiveType.INTEGER : PrimitiveType.BIGINT;
            case Types.BIGINT -> columns.isSigned(column) ? PrimitiveType.BIGINT : new DecimalType(20, 0);
            case Types.REAL -> PrimitiveType.FLOAT;
            case Types.FLOAT, Types.DOUBLE -> PrimitiveType.DOUBLE;
            case Types.DECIMAL, Types.NUMERIC -> decimal(columns.getPrecision(column), columns.getScale(column));
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.CLOB,
                    Types.NCLOB,
                    Types.NULL -> PrimitiveType.VARCHAR;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> PrimitiveType.BLOB;
            case Types.DATE -> PrimitiveType.DATE;
            case Types.TIME -> new TimeType(resolution(columns, column));
            // A driver may report an instant as a plain TIMESTAMP, and tell the two apart only by name.
            case Types.TIMESTAMP ->
                new TimestampType(
                        resolution(columns, column),
                        "timestamptz".equalsIgnoreCase(name) ? TimestampType.TIMESTAMPTZ.zone() : null);
            case Types.TIMESTAMP_WITH_TIMEZONE ->
                new TimestampType(resolution(columns, column), TimestampType.TIMESTAMPTZ.zone());
            default ->
                throw new GatunException(
                        ErrorCode.UNSUPPORTED,
                        "column \"%s\" of the JDBC result has the type %s. Cast it in the query that gives the result"
                                .formatted(columns.getColumnLabel(column), name));
        };
    }

    private static Type decimal(int precision, int scale) {
        return precision < 1 || scale < 0 || scale > Math.min(precision, DecimalType.MAX_PRECISION)
                ? UNCONSTRAINED
                : new DecimalType(Math.min(precision, DecimalType.MAX_PRECISION), scale);
    }

    private static Resolution resolution(ResultSetMetaData columns, int column) throws SQLException {
        return columns.getScale(column) > MICROSECOND_DIGITS ? Resolution.NANOSECOND : Resolution.MICROSECOND;
    }
}
