package dev.joinc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.joinc.compiler.Load;
import dev.joinc.extractor.ExtractorFailure;
import dev.joinc.extractor.FailureCode;
import dev.joinc.extractor.Options;
import dev.joinc.extractor.folder.Folder;
import dev.joinc.extractor.rows.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What publishing writes, removes and refuses. */
class LakehouseTest extends PublishingTest {
    @ParameterizedTest
    @EnumSource
    void onlyNewPartsAreUploadedAndNothingIsCommittedWithoutAChange(Places kind) throws Exception {
        place = kind.create(folder);
        load();
        assertThat(publish().version()).isZero();
        List<String> first = keys();
        load();
        assertThat(publish().committed()).isFalse();
        assertThat(keys()).isEqualTo(first);

        sql("INSERT INTO T VALUES (3, 'Weber'), (4, NULL)");
        load();
        assertThat(publish().uploadedFiles()).isOne();
        sql("UPDATE T SET NAME = 'Wagner' WHERE ID = 3");
        load();
        assertThat(publish().uploadedFiles())
                .as("the second part without a row, and that row")
                .isEqualTo(2);
        assertThat(rows()).containsExactly("1 Meier", "2 Schulz", "3 Wagner", "4");
        assertThat(log())
                .contains("numRecords\\\":2")
                .doesNotContain("Meier", "Weber", Places.S3_SECRET, Places.AZURE_KEY);
    }

    @Test
    void aRebuiltFolderHasOtherRowsUnderTheSameNames() throws Exception {
        load();
        publish();
        out = folder.resolve("rebuilt");
        load();
        assertThat(publish().committed()).isFalse();

        out = folder.resolve("rebuilt again");
        sql("UPDATE T SET NAME = 'Mayer' WHERE ID = 1");
        load();
        publish();
        assertThat(rows()).containsExactly("1 Mayer", "2 Schulz");
    }

    @Test
    void twoEqualPartsAreTwoFiles() throws IOException {
        var part = new Folder.Part(Files.writeString(folder.resolve("part"), "the same"), 1);

        assertThat(PartName.byContent(List.of(part, part, new Folder.Part(part.file(), 0))))
                .hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void replacedFilesStayForTheirTimeUnlessTheyShowWhatIsNowHidden(Places kind) throws Exception {
        place = kind.create(folder);
        load();
        publish();
        sql("DELETE FROM T WHERE ID = 1");
        load();
        assertThat(publish().removedFiles()).isZero();
        assertThat(dataFiles()).hasSize(2);

        given("tables: [{table: T, pseudonymize: [NAME]}]");
        load();
        assertThat(publish().removedFiles()).isEqualTo(2);
        assertThat(rows()).singleElement().asString().matches("2 [0-9a-f]{64}");

        sql("UPDATE T SET NAME = 'Weber'");
        load();
        assertThat(publish().removedFiles()).isZero();
        assertThat(publish(new Lakehouse(place, Duration.ZERO, false)).removedFiles())
                .isOne();
        assertThat(dataFiles()).hasSize(1);
        assertThat(rows()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void aFormerTableThatShowsWhatIsNowHiddenStopsPublishingUntilItMayGo(Places kind) throws Exception {
        place = kind.create(folder);
        load();
        publish();
        given("tables: [{table: T, target: PEOPLE, pseudonymize: [NAME]}]");
        load(Options.of(Load.FULL).withFormat(FileFormat.PARQUET).withReplace(true));

        assertThatThrownBy(this::publish).hasMessageContainingAll("/T shows in the clear what `PEOPLE`", "--replace");
        assertThat(rows()).containsExactly("1 Meier", "2 Schulz");

        assertThat(publish(new Lakehouse(place, Lakehouse.USUAL_RETENTION, true))
                        .version())
                .isZero();
        assertThat(keys()).isEmpty();
        assertThat(notes).singleElement().asString().endsWith("so it was removed.");
    }

    @Test
    void soDoesOneThatWasPublishedBesideTheHiddenOne() throws Exception {
        given("tables: [{table: T}, {table: T, target: PEOPLE, pseudonymize: [NAME]}]");
        load();
        publish();
        given("tables: [{table: T, target: PEOPLE, pseudonymize: [NAME]}]");
        load(Options.of(Load.DELTA).withFormat(FileFormat.PARQUET).withReplace(true));

        assertThatThrownBy(this::publish).hasMessageContaining("/T shows in the clear");
    }

    @Test
    void soDoesOneThatHasBecomeACsvFile() throws Exception {
        load();
        publish();
        given("tables: [{table: T, pseudonymize: [NAME]}]");
        load(Options.of(Load.FULL).withFormat(FileFormat.CSV));
        file = folder.resolve("other.yaml");
        given("tables: [{table: T, target: IDS, columns: [ID]}]");
        load();

        assertThatThrownBy(this::publish).hasMessageContaining("/T shows in the clear");
    }

    @Test
    void otherTablesAtThePlaceStay() throws Exception {
        load();
        publish();
        loadAnotherFile(
                "tables: [{table: T, target: IDS, columns: [ID]}, {table: T, target: HIDDEN, pseudonymize: [NAME]}]");
        publish();
        Files.writeString(
                Files.createDirectories(Path.of(place.address(), "broken/_delta_log"))
                        .resolve("00000000000000000000.json"),
                "?");
        Files.createDirectories(Path.of(place.address(), "empty"));
        out = folder.resolve("rebuilt");
        given("tables: [{table: T, target: PEOPLE, pseudonymize: [NAME]}]");
        load();

        publish(new Lakehouse(place, Duration.ZERO, true));
        publish();

        assertThat(rows()).containsExactly("1 Meier", "2 Schulz");
        assertThat(Stream.of("IDS", "HIDDEN"))
                .allSatisfy(
                        name -> assertThat(Path.of(place.address(), name)).isDirectoryContaining("glob:**.parquet"));
        assertThat(notes).singleElement().asString().contains("/broken cannot be read");
    }

    @Test
    void aFileStaysForAWeekFromWhenItWasReplaced() throws Exception {
        load();
        publish();
        age(30);
        sql("DELETE FROM T WHERE ID = 1");
        load();
        assertThat(publish().removedFiles()).isZero();
        age(6);
        assertThat(publish().removedFiles()).isZero();
        age(8);
        assertThat(publish().removedFiles()).isOne();
        assertThat(rows()).containsExactly("2 Schulz");
    }

    @Test
    void aFileThatSomebodyHasRemovedIsUploadedAgain() throws Exception {
        load();
        publish();
        Files.delete(Path.of(place.address(), "T", dataFiles().get(0)));

        assertThat(publish().uploadedFiles()).isOne();
        assertThat(rows()).containsExactly("1 Meier", "2 Schulz");
    }

    @ParameterizedTest
    @EnumSource
    void aCheckpointStandsForTheCommitsBeforeIt(Places kind) throws Exception {
        place = kind.create(folder);
        for (int id = 10; id <= 20; id++) {
            sql("INSERT INTO T VALUES (" + id + ", NULL)");
            load();
            publish();
        }
        assertThat(keys())
                .contains("_delta_log/00000000000000000010.checkpoint.parquet", "_delta_log/_last_checkpoint");
        try (Storage storage = place.opener().open()) {
            for (int version = 0; version < 10; version++) {
                storage.delete("T/_delta_log/%020d.json".formatted(version));
            }
        }

        assertThat(publish())
                .extracting(Lakehouse.Published::committed, Lakehouse.Published::removedFiles)
                .containsExactly(false, 0);
    }

    @Test
    void theCatalogsDescriptionsAreFollowed() throws Exception {
        String catalog =
                "tables: {T: {description: People, columns: {ID: INT, NAME: VARCHAR(9)}, facts: {NAME: {description: 'A \"name\"'}}}}";
        Files.writeString(folder.resolve("catalog.yaml"), catalog);
        given("catalog: catalog.yaml\ntables: [{table: T}]");
        load();
        publish();
        assertThat(log()).contains("\"description\":\"People\"").containsPattern("comment[\\\\\":]+A [\\\\\"]+name");

        Files.writeString(folder.resolve("catalog.yaml"), catalog.replace("People", "Buyers"));
        load();
        assertThat(publish().uploadedFiles()).isZero();
        assertThat(log()).contains("\"description\":\"Buyers\"");
    }

    @Test
    void anotherFilesTableIsTakenOverOnlyOnRequest() throws Exception {
        load();
        publish();
        loadAnotherFile("tables: [{table: T, target: A}, {table: T, filter: ID = 1}]");

        assertThatThrownBy(this::publish).hasMessageContainingAll("belongs to", "extraction.yaml", "--replace");
        assertThat(Path.of(place.address(), "A")).doesNotExist();
        publish(new Lakehouse(place, Duration.ZERO, true));
        assertThat(rows()).containsExactly("1 Meier");
    }

    @Test
    void soIsThatOfAnotherSource() throws Exception {
        load();
        publish();
        Path commit = Path.of(place.address(), "T/_delta_log/00000000000000000000.json");
        Files.writeString(
                commit, Files.readString(commit).replace("\"joinc.source\":\"h2", "\"joinc.source\":\"oracle"));

        assertThatThrownBy(this::publish).hasMessageContainingAll("belongs to", "oracle");
    }

    @Test
    void whatJoincDidNotPublishIsNeverTouched() throws Exception {
        load();
        Path theirs = Files.writeString(
                Files.createDirectories(Path.of(place.address(), "T")).resolve("data.parquet"), "theirs");
        var replacing = new Lakehouse(place, Duration.ZERO, true);
        assertThatThrownBy(() -> publish(replacing)).hasMessageContaining("files that joinc did not publish");

        Files.delete(theirs);
        publish();
        Path commit = Path.of(place.address(), "T/_delta_log/00000000000000000000.json");
        Files.writeString(commit, Files.readString(commit).replace("joinc.", "other."));
        assertThatThrownBy(() -> publish(replacing)).hasMessageContaining("a table that joinc did not publish");
        assertThat(keys()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CSV     | {table: T}                        | only CSV files
            PARQUET | {table: T}, {table: T, target: t} | are tables that differ only in letter case
            PARQUET | {table: T}, {table: U}            | are columns of `U` that differ only in letter case
            """)
    void aFolderThatNoReaderCouldTakeIsRefused(FileFormat format, String tables, String message) throws Exception {
        sql("CREATE TABLE U (ID INT, \"id\" INT)");
        given("tables: [" + tables + "]");
        load(Options.of(Load.FULL).withFormat(format));

        assertThatThrownBy(this::publish).hasMessageContaining(message);
        assertThat(Path.of(place.address())).doesNotExist();
    }

    @Test
    void aDamagedPartIsNotPublished() throws Exception {
        load();
        Files.writeString(out.resolve("T.parquet/part-000001.parquet"), "!", StandardOpenOption.APPEND);

        assertThatThrownBy(this::publish).hasMessageContaining("were changed or removed");
        assertThat(Path.of(place.address())).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource(names = {"S3", "AZURE"})
    void aMissingBucketAndAWrongKeyAreNamed(Places kind) throws Exception {
        load();
        place = kind.named("no-such-bucket", folder, kind == Places.S3 ? Places.S3_SECRET : Places.AZURE_KEY);
        assertThat(catchThrowableOfType(ExtractorFailure.class, this::publish).code())
                .isEqualTo(FailureCode.MISSING_OBJECT);

        place = kind.named(kind.create(folder).address().replaceAll(".*//([^@/]+).*", "$1"), folder, "d3Jvbmc=");
        ExtractorFailure refused = catchThrowableOfType(ExtractorFailure.class, this::publish);
        assertThat(refused.code()).isEqualTo(FailureCode.LOGIN_REFUSED);
        assertThat(refused).hasNoCause().hasMessageNotContaining("d3Jvbmc");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "~/lake",
                "gs://bucket",
                "s3://key:secret@bucket/a",
                "s3://bucket/a/../b",
                "s3://bucket//a",
                "abfss://c@a.dfs.core.windows.net/p?sig=secret",
                "abfss://c@example.org/p"
            })
    void aWrongAddressIsRefusedAndNotRepeated(String address) {
        assertThatThrownBy(() -> Lakehouse.at(address, name -> null))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("secret");
    }

    private void loadAnotherFile(String yaml) throws Exception {
        out = folder.resolve("other");
        file = folder.resolve("other.yaml");
        given(yaml);
        load();
    }

    private void age(int days) throws IOException {
        for (String key : keys()) {
            Files.setLastModifiedTime(
                    Path.of(place.address(), "T", key),
                    FileTime.from(Instant.now().minus(Duration.ofDays(days))));
        }
    }
}
