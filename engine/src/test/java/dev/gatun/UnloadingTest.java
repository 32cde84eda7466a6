package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.extend.JavaAggregate;
import dev.gatun.extend.JavaFunction;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** An engine that lives on must let go of the classes of a plug-in that has been removed. */
class UnloadingTest extends EngineFixture {
    /** Loaded again, with the classes inside it, by a loader of its own. */
    public static final class Plugin implements Consumer<Gatun> {
        enum Size {
            SMALL,
            LARGE
        }

        record Item(long id, Size size) {}

        static final class Largest implements JavaAggregate<Largest, Size> {
            private Size largest = Size.SMALL;

            public void add(Size size) {
                largest = size == Size.LARGE ? size : largest;
            }

            @Override
            public void merge(Largest other) {
                add(other.largest);
            }

            @Override
            public Size result() {
                return largest;
            }
        }

        static long twice(long value) {
            return 2 * value;
        }

        @Override
        public void accept(Gatun db) {
            db.registerFunction("twice", JavaFunction.of(Plugin::twice).pure());
            db.registerFunction(
                    "sized",
                    JavaFunction.perWorker(() -> JavaFunction.of((Long n) -> n > 5 ? Size.LARGE : Size.SMALL)));
            db.registerFunction("same", JavaFunction.ofLong(n -> n));
            db.registerAggregate("largest", Largest::new);
            db.register("items", db.readRecords(Item.class, List.of(new Item(1, Size.SMALL))));
        }
    }

    private static final class PluginLoader extends ClassLoader {
        PluginLoader() {
            super(UnloadingTest.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(UnloadingTest.class.getName())) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
                    byte[] bytes = file.readAllBytes();
                    return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
                } catch (IOException failure) {
                    throw new ClassNotFoundException(name, failure);
                }
            }
        }
    }

    @Test
    void aPluginsLoaderIsCollectedOnceItsNamesAreRemoved() throws Exception {
        WeakReference<ClassLoader> loader = install();
        assertThat(rows(db.sql("SELECT largest(sized(twice(same(n)))) FROM range(300000) t(n)")))
                .containsExactly("LARGE");
        assertThat(isCollected(loader, 1)).isFalse();

        List.of("twice", "sized", "same", "largest").forEach(db::unregisterFunction);
        assertThat(rows(db.sql("FROM items"))).containsExactly("1|SMALL");
        db.sql("DROP VIEW items");
        assertThat(isCollected(loader, 20)).isTrue();
    }

    @SuppressWarnings("unchecked")
    private WeakReference<ClassLoader> install() throws Exception {
        ClassLoader loader = new PluginLoader();
        ((Consumer<Gatun>) loader.loadClass(Plugin.class.getName())
                        .getConstructor()
                        .newInstance())
                .accept(db);
        return new WeakReference<>(loader);
    }

    private static boolean isCollected(WeakReference<?> reference, int tries) throws InterruptedException {
        for (int tried = 0; tried < tries && !reference.refersTo(null); tried++) {
            System.gc();
            Thread.sleep(10);
        }
        return reference.refersTo(null);
    }
}
