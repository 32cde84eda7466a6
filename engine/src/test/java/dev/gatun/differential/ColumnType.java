package dev.gatun.differential;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;

/**
 * A type that a table's column can have.
 *
 * @param sql its name in DuckDB, or that of the nearest type there
 * @param least with {@code most}, the range of the stored integers, for the types that store one
 */
record ColumnType(Kind kind, String sql, ArrowType arrow, BigInteger least, BigInteger most) {
    private static final long FIRST_DAY = -800_000;
    private static final long LAST_DAY = 2_932_896;
    private static final long DAY_SECONDS = 86_400;

    static final ColumnType ID = integer("BIGINT", 64, true);
    static final List<ColumnType> ALL = all();

    private static List<ColumnType> all() {
        List<ColumnType> types = new ArrayList<>(List.of(
                of(Kind.NULL, "\"NULL\"", ArrowType.Null.INSTANCE, 0, 0),
                of(Kind.BOOL, "BOOLEAN", ArrowType.Bool.INSTANCE, 0, 1),
                of(Kind.FLOAT, "FLOAT", new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE), 0, 0),
                of(Kind.FLOAT, "DOUBLE", new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE), 0, 0),
                of(Kind.TEXT, "VARCHAR", ArrowType.Utf8.INSTANCE, 0, 0),
                of(Kind.BLOB, "BLOB", ArrowType.Binary.INSTANCE, 0, 0),
                of(Kind.DATE, "DATE", new ArrowType.Date(DateUnit.DAY), FIRST_DAY, LAST_DAY),
                of(Kind.INTERVAL, "INTERVAL", new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO), 0, 0),
                of(Kind.INTERVAL, "INTERVAL", new ArrowType.Duration(TimeUnit.SECOND), -80_000, 80_000),
                of(Kind.INTERVAL, "INTERVAL", new ArrowType.Duration(TimeUnit.MICROSECOND), -1L << 42, 1L << 42),
                decimal(Kind.DECIMAL, 4, 1),
                decimal(Kind.DECIMAL, 9, 2),
                decimal(Kind.DECIMAL, 15, 2),
                decimal(Kind.DECIMAL, 18, 6),
                decimal(Kind.DECIMAL, 19, 1),
                decimal(Kind.DECIMAL, 30, 10),
                decimal(Kind.WIDE, 38, 4),
                time(Kind.TIME, TimeUnit.SECOND, 1),
                time(Kind.TIME, TimeUnit.MILLISECOND, 1_000),
                time(Kind.TIME, TimeUnit.MICROSECOND, 1_000_000),
                time(Kind.TIME_NS, TimeUnit.NANOSECOND, 1_000_000_000),
                timestamp(Kind.TIMESTAMP, "TIMESTAMP_S", TimeUnit.SECOND, 1),
                timestamp(Kind.TIMESTAMP, "TIMESTAMP_MS", TimeUnit.MILLISECOND, 1_000),
                timestamp(Kind.TIMESTAMP, "TIMESTAMP", TimeUnit.MICROSECOND, 1_000_000),
                timestamp(Kind.INSTANT, "TIMESTAMPTZ", TimeUnit.MILLISECOND, 1_000),
                timestamp(Kind.INSTANT, "TIMESTAMPTZ", TimeUnit.MICROSECOND, 1_000_000),
                of(
                        Kind.TIMESTAMP_NS,
                        "TIMESTAMP_NS",
                        new ArrowType.Timestamp(TimeUnit.NANOSECOND, null),
                        -1L << 62,
                        1L << 62)));
        int bits = 8;
        for (String name : List.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT")) {
            types.add(integer(name, bits, true));
            types.add(integer("U" + name, bits, false));
            bits *= 2;
        }
        return List.copyOf(types);
    }

    private static ColumnType of(Kind kind, String sql, ArrowType arrow, long least, long most) {
        return new ColumnType(kind, sql, arrow, BigInteger.valueOf(least), BigInteger.valueOf(most));
    }

    private static ColumnType integer(String sql, int bits, boolean signed) {
        BigInteger end = BigInteger.ONE.shiftLeft(signed ? bits - 1 : bits);
        BigInteger least = signed ? end.negate() : BigInteger.ZERO;
        return new ColumnType(Kind.INT, sql, new ArrowType.Int(bits, signed), least, end.subtract(BigInteger.ONE));
    }

    private static ColumnType decimal(Kind kind, int precision, int scale) {
        BigInteger most = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
        String sql = "DECIMAL(" + precision + "," + scale + ")";
        return new ColumnType(kind, sql, new ArrowType.Decimal(precision, scale, 128), most.negate(), most);
    }

    private static ColumnType time(Kind kind, TimeUnit unit, long perSecond) {
        return of(
                kind, kind.sql, new ArrowType.Time(unit, perSecond <= 1_000 ? 32 : 64), 0, DAY_SECONDS * perSecond - 1);
    }

    private static ColumnType timestamp(Kind kind, String sql, TimeUnit unit, long perSecond) {
        ArrowType arrow = new ArrowType.Timestamp(unit, kind == Kind.INSTANT ? "Asia/Tokyo" : null);
        return of(kind, sql, arrow, FIRST_DAY * DAY_SECONDS * perSecond, LAST_DAY * DAY_SECONDS * perSecond);
    }
}
