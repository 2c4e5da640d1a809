package dev.joinc.spark;

import dev.joinc.extractor.ExtractorFailure;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A mistake in the options or the file, or a failure of the database. Its message holds no secret. */
public final class SourceFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final @Nullable ExtractorFailure failure;

    SourceFailure(@Nullable String mistake) {
        super(mistake);
        this.failure = null;
    }

    SourceFailure(ExtractorFailure failure) {
        super(failure.getMessage());
        this.failure = failure;
    }

    /** The one that has ended a job, which Spark wraps. */
    static Optional<SourceFailure> behind(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .filter(SourceFailure.class::isInstance)
                .map(SourceFailure.class::cast)
                .findFirst();
    }

    /** What the database did, unless it is a mistake of the user's. */
    Optional<ExtractorFailure> ofDatabase() {
        return Optional.ofNullable(failure);
    }
}
