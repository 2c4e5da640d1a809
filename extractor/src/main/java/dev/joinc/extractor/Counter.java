package dev.joinc.extractor;

import dev.joinc.compiler.plan.Selection;

/** Runs a selection that counts rows. */
@FunctionalInterface
public interface Counter {
    /** The count. */
    long count(Selection selection) throws ExtractorFailure;
}
