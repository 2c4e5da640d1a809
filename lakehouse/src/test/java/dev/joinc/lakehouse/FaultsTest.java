package dev.joinc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.joinc.extractor.ExtractorFailure;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Publishing with a kill, a lost reply or a rival at each of its calls of the storage. */
class FaultsTest extends PublishingTest {
    private Duration retention = Lakehouse.USUAL_RETENTION;

    /** Nothing catches it, so no step follows. */
    private static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }

    /** Stands between a publisher and one call. */
    private interface Fault {
        Object around(String method, Callable<Object> call) throws Exception;
    }

    @ParameterizedTest
    @EnumSource
    void afterAKillAReaderSeesTheOldTableOrTheNewAndTheNextPublishFinishes(Places kind) throws Exception {
        load();
        Path clear = out;
        out = folder.resolve("hidden");
        given("tables: [{table: T, pseudonymize: [NAME]}]");
        load();
        Path hidden = out;
        var seen = new HashSet<Boolean>();
        for (int step = 0; ; step++) {
            place = kind.create(folder.resolve("place" + step));
            out = clear;
            publish();
            out = hidden;
            Throwable thrown = catchThrowable(publishingWith(step, (method, call) -> {
                throw new Killed();
            }));
            List<String> rows = rows();
            assertThat(rows).hasSize(2);
            seen.add(rows.contains("1 Meier"));

            publish();
            assertThat(rows()).hasSize(2).doesNotContain("1 Meier");
            assertThat(dataFiles()).hasSize(1);
            if (thrown == null) {
                break;
            }
        }
        assertThat(seen).hasSize(2);
    }

    @Test
    void aFirstPublishThatIsKilledLeavesPartsThatTheNextOneUses() throws Exception {
        load();
        assertThatThrownBy(publishingWith(-1, (method, call) -> {
                    if (method.equals("write")) {
                        throw new Killed();
                    }
                    return call.call();
                }))
                .isInstanceOf(Killed.class);

        assertThat(publish().uploadedFiles()).isZero();
        assertThat(rows()).containsExactly("1 Meier", "2 Schulz");
    }

    @ParameterizedTest
    @EnumSource
    void aCommitWhoseReplyIsLostCounts(Places kind) throws Throwable {
        place = kind.create(folder);
        load();
        publishingWith(-1, (method, call) -> {
                    Object result = call.call();
                    if (method.equals("write")) {
                        // A client sends its request again, and the store refuses that.
                        assertThatThrownBy(call::call).isInstanceOf(IOException.class);
                        call.call();
                    }
                    return result;
                })
                .call();

        assertThat(rows()).containsExactly("1 Meier", "2 Schulz");
        assertThat(publish().committed()).isFalse();
    }

    /** Neither keeps a replaced file, so each removes all that it can. */
    @ParameterizedTest
    @EnumSource
    void withTwoPublishersTheTableIsAlwaysOneOfTheirs(Places kind) throws Exception {
        retention = Duration.ZERO;
        var folders = new ArrayList<Path>();
        for (String name : List.of("first", "ours", "rival")) {
            out = folder.resolve(name);
            sql("UPDATE T SET NAME = '" + name + "'");
            load();
            folders.add(out);
        }
        var outcomes = new HashSet<String>();
        var met = new AtomicBoolean(true);
        for (int step = 0; met.getAndSet(false); step++) {
            place = kind.create(folder.resolve("place" + step));
            out = folders.get(0);
            publish();
            out = folders.get(1);
            Throwable thrown = catchThrowable(publishingWith(step, (method, call) -> {
                met.set(true);
                new Lakehouse(place, Duration.ZERO, false).publish(folders.get(2), table -> {}, notes::add);
                return call.call();
            }));

            List<String> rows = rows();
            assertThat(rows).isIn(List.of("1 ours", "2 ours"), List.of("1 rival", "2 rival"));
            if (thrown != null) {
                assertThat(rows).contains("1 rival");
            }
            outcomes.add(
                    thrown == null ? "ok" : ((ExtractorFailure) thrown).code().id());
        }
        assertThat(outcomes).containsExactlyInAnyOrder("ok", "place-in-use");
    }

    @Test
    void noRunCanChangeTheFolderMeanwhile() throws Throwable {
        load();
        publishingWith(1, (method, call) -> {
                    assertThatThrownBy(this::load).hasMessageContaining("Another run is using");
                    notes.add("tried");
                    return call.call();
                })
                .call();

        assertThat(notes).containsExactly("tried");
    }

    /** A publish that meets a fault at one call, or at all of them for -1. */
    private ThrowingCallable publishingWith(int step, Fault fault) {
        var calls = new AtomicInteger();
        Place.Opener opener = () -> {
            Storage real = place.opener().open();
            return (Storage) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                        Callable<Object> call = () -> {
                            try {
                                return method.invoke(real, arguments);
                            } catch (InvocationTargetException thrown) {
                                throw (Exception) thrown.getCause();
                            }
                        };
                        return calls.getAndIncrement() == step || step < 0
                                ? fault.around(method.getName(), call)
                                : call.call();
                    });
        };
        return () -> publish(new Lakehouse(new Place(place.address(), opener), retention, false));
    }
}
