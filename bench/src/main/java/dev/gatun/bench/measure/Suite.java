package dev.gatun.bench.measure;

/** Benchmarks that are asked for by one name. It makes only the data that the chosen ones need. */
public interface Suite {
    void run(Session session) throws Exception;
}
