package dev.joinc.extractor.store.folder;

import static java.util.Objects.requireNonNull;

import dev.joinc.extractor.store.Folders;
import dev.joinc.extractor.store.TableFiles;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;

/**
 * Replaces a folder's files all or not at all. A run writes its files, and last its state, into {@code .joinc/staged}.
 * Renaming that to {@code .joinc/ready} is the record that they will be published. From then on, whoever has the folder
 * next can finish the job, because each step can be repeated.
 */
record Publication(Path folder) {
    /** An empty staged file whose name ends so has the file without that ending removed. */
    private static final String REMOVAL = ".removed";

    /** Where the key indexes are. */
    Path hidden() {
        return folder.resolve(".joinc");
    }

    Path staged() {
        return hidden().resolve("staged");
    }

    boolean isPending() {
        return Files.exists(ready());
    }

    /** After this the run counts as done, although no visible file has changed yet. */
    void record() throws IOException {
        for (String name : Folders.names(staged())) {
            // A rename that cannot work must fail the run while that still changes nothing.
            boolean removal = name.endsWith(REMOVAL);
            Path target = target(removal ? removedBy(name) : name);
            boolean isFolder = Files.isDirectory(staged().resolve(name));
            if (!removal && Files.exists(target) && Files.isDirectory(target) != isFolder) {
                throw new FileSystemException(
                        target.toString(), null, isFolder ? "a file is in the way" : "a folder is in the way");
            }
            // Moving a folder takes the right to write it too, and not only the one that it is in.
            for (Path changed :
                    List.of(target, requireNonNull(target.toAbsolutePath().getParent()))) {
                if (Files.isDirectory(changed) && !Files.isWritable(changed)) {
                    throw new FileSystemException(
                            changed.toString(), null, "this user may not write it. Allow that, as with chmod u+w");
                }
            }
        }
        Folders.sync(staged());
        Files.move(staged(), ready(), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Takes over the files of a table that has succeeded. */
    void stage(Path tablesFiles) throws IOException {
        for (String name : Folders.names(tablesFiles)) {
            Files.move(tablesFiles.resolve(name), staged().resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Has a visible file or a key index removed when the files in a folder are published. */
    static void stageRemoval(Path among, String name) throws IOException {
        Files.write(among.resolve(name + REMOVAL), new byte[0]);
    }

    /** The same for a table with its index. */
    static void stageRemoval(Path among, TableFiles files) throws IOException {
        stageRemoval(among, files.table().getFileName().toString());
        stageRemoval(among, files.index().getFileName().toString());
    }

    void finish() throws IOException {
        Folders.sync(hidden());
        List<String> names = Folders.names(ready());
        for (String name : names.stream().sorted(Comparator.comparing(Step::of)).toList()) {
            Step step = Step.of(name);
            if (step == Step.STATE) {
                Folders.sync(hidden());
                Folders.sync(folder);
            }
            if (name.endsWith(REMOVAL)) {
                retire(target(removedBy(name)));
                Files.delete(ready().resolve(name));
            } else {
                publish(name);
            }
            Folders.delete(retired());
        }
        Folders.sync(folder);
        Files.delete(ready());
    }

    /** The order of publishing. */
    private enum Step {
        /** Old deltas go before the new table comes, so that no reader can apply them to it. */
        OLD_CHANGES,
        NEW_FILES,
        /** A table stays in its old format until it is there in the new one. */
        OLD_TABLES,
        /** The state goes last, so that every file that it names is there. */
        STATE;

        static Step of(String staged) {
            if (staged.endsWith(REMOVAL)) {
                return FileNames.asChangeFile(removedBy(staged)).isPresent() ? OLD_CHANGES : OLD_TABLES;
            }
            return staged.equals(FileNames.STATE) ? STATE : NEW_FILES;
        }
    }

    /** No rename replaces a folder, so between two renames it is missing. It is never there in part. */
    private void publish(String name) throws IOException {
        if (Files.isDirectory(ready().resolve(name))) {
            retire(target(name));
        }
        Files.move(ready().resolve(name), target(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private void retire(Path path) throws IOException {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
            Folders.delete(retired());
            Files.move(path, retired(), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static String removedBy(String mark) {
        return mark.substring(0, mark.length() - REMOVAL.length());
    }

    private Path retired() {
        return hidden().resolve("retired");
    }

    private Path target(String name) {
        return (name.endsWith(TableFiles.INDEX_ENDING) ? hidden() : folder).resolve(name);
    }

    private Path ready() {
        return hidden().resolve("ready");
    }
}
