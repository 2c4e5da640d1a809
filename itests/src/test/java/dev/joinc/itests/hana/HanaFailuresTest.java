package dev.joinc.itests.hana;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joinc.itests.Cli;
import dev.joinc.itests.hana.Fault.Moment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that refuses, hangs or goes away. */
class HanaFailuresTest extends OnStub {
    @BeforeEach
    void givenMoreRowsThanComeAtOnce() throws Exception {
        tables.create("T", "ID INTEGER KEY");
        tables.execute("INSERT INTO T SELECT X FROM SYSTEM_RANGE(1, " + 3 * Session.FIRST_ROWS + ")");
        given("tables: [{table: T}]");
    }

    @ParameterizedTest
    @EnumSource
    void aTimeoutCancelsTheStatementOnTheServer(Moment moment) {
        stub.failOnce(moment, OnStub::readsRows, new Fault.Hang(true));
        assertThat(loadWithTimeout().expect(FAILED).err()).contains("timeout of 2 s");
        assertThat(stub.executed()).anyMatch(statement -> statement.sql().matches("ALTER SYSTEM CANCEL .*SESSION '1'"));
        assertThat(out().resolve("T.csv")).doesNotExist();
    }

    @Test
    @Tag("slow")
    void aTimeoutEndsTheRunEvenIfTheServerIgnoresTheCancel() {
        stub.failOnce(Moment.FETCH, OnStub::readsRows, new Fault.Hang(false));
        assertThat(loadWithTimeout().expect(FAILED).err()).contains("timeout of 2 s");
        assertThat(out().resolve("T.csv")).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource
    void aDroppedConnectionChangesNothingUnlessItIsRetried(Moment moment) throws Exception {
        fullLoad().expect(0);
        Map<Path, String> before = filesInOutput();
        tables.execute("UPDATE T SET ID = -ID");
        stub.failOnce(moment, OnStub::readsRows, new Fault.Drop());
        assertThat(command("run", "--out", out(), "--retries", 0).expect(FAILED).err())
                .contains("was lost");
        assertThat(filesInOutput()).isEqualTo(before);

        stub.failOnce(moment, OnStub::readsRows, new Fault.Drop());
        assertThat(fullLoad().expect(0).err()).contains("was lost", "Retry 1 of 3");
        assertThat(filesInOutput()).isNotEqualTo(before);
    }

    /** A new connection would have a new snapshot. The stub reports no isolation level, so the driver sees no harm. */
    @ParameterizedTest
    @EnumSource
    void theDriverDoesNotReconnect(Moment moment) {
        stub.failOnce(moment, OnStub::readsRows, new Fault.Drop());
        command("run", "--out", out(), "--retries", "0").expect(FAILED);
        assertThat(stub.sessions()).hasSize(1);
    }

    @Test
    void aRefusedConnectionGetsAdvice() throws Exception {
        stub.close();
        assertThat(fullLoad().expect(FAILED).err()).contains("Check the URL");
    }

    /** The password is wrong or must be changed, or the user is deactivated, locked or barred from this client. */
    @ParameterizedTest
    @ValueSource(ints = {10, 414, 415, 416, 663})
    void aRefusedLoginIsNamedAndNotTriedAgain(int code) {
        stub.refuseLogins(code);
        assertThat(fullLoad().expect(FAILED).err()).contains("login", "[" + code + "]");
        assertThat(stub.sessions()).hasSize(1);
    }

    /** Error 362 is an unknown schema. Error 2048 is any failure of the column store, so any advice will do. */
    @ParameterizedTest
    @CsvSource({"258, Ask for SELECT", "259, may not see", "362, may not see", "339, converted", "2048, failed:"})
    void aRefusedQueryGetsAdvice(int code, String advice) {
        stub.failOnce(Moment.EXECUTE, OnStub::readsRows, new Fault.Refuse(code));
        assertThat(fullLoad().expect(FAILED).err()).contains(advice, "[" + code + "]");
    }

    private Cli loadWithTimeout() {
        return command("run", "--out", out(), "--timeout", 2);
    }

    private Map<Path, String> filesInOutput() throws IOException {
        var contents = new TreeMap<Path, String>();
        try (Stream<Path> all = Files.walk(out())) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                contents.put(file, Files.readString(file, ISO_8859_1));
            }
        }
        return contents;
    }
}
