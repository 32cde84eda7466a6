package dev.gatun.aggregate.statistic;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;

/** Of two DOUBLEs, y and then x, over the rows where neither is null. */
public enum Regression implements AggregateFunction {
    COVAR_POP,
    COVAR_SAMP,
    CORR,
    REGR_SLOPE,
    REGR_INTERCEPT,
    REGR_R2,
    REGR_SXX,
    REGR_SYY,
    REGR_SXY;

    @Override
    public Type resultType(List<Type> arguments) {
        return PrimitiveType.DOUBLE;
    }

    @Override
    public Accumulator accumulator(Place place) {
        return new CoMoments(place, this);
    }

    boolean isDefined(double n, double xx, double xy) {
        return switch (this) {
            case COVAR_SAMP -> n > 1;
            case REGR_INTERCEPT -> !Double.isNaN(xy / xx) && xx != 0;
            case REGR_R2 -> n > 1 && xx != 0;
            default -> n > 0;
        };
    }

    /** From the sums of the products of the distances from the means. */
    double of(double n, double meanX, double meanY, double xx, double yy, double xy) {
        return switch (this) {
            case COVAR_POP -> xy / n;
            case COVAR_SAMP -> xy / (n - 1);
            case CORR -> correlation(n, xx, yy, xy);
            case REGR_SLOPE -> slope(n, xx, xy);
            case REGR_INTERCEPT -> meanY - slope(n, xx, xy) * meanX;
            case REGR_R2 -> yy == 0 ? 1 : Math.pow(correlation(n, xx, yy, xy), 2);
            case REGR_SXX -> n == 1 ? 0 : xx;
            case REGR_SYY -> n == 1 ? 0 : yy;
            case REGR_SXY -> xy;
        };
    }

    private static double slope(double n, double xx, double xy) {
        return xx == 0 ? Double.NaN : (xy / n) / (xx / n);
    }

    private static double correlation(double n, double xx, double yy, double xy) {
        double spread = Math.sqrt(xx / n) * Math.sqrt(yy / n);
        return spread == 0 ? Double.NaN : xy / n / spread;
    }
}
