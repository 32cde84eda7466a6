package dev.gatun.bench.measure;

import dev.gatun.bench.data.DataFolder;
import java.util.regex.Pattern;

/**
 * One run of the command.
 *
 * @param alone whether to leave out what Gatun is compared with
 */
public record Session(
        int threads, double scale, Pattern only, boolean alone, DataFolder data, Stopwatch stopwatch, Report report) {
    public boolean wants(String benchmark) {
        return only.matcher(benchmark).find();
    }

    /** A size that is {@code atScaleOne} by default. */
    public int scaled(int atScaleOne) {
        return Math.toIntExact(Math.max(1, Math.round(atScaleOne * scale)));
    }
}
