/** Reads extraction and catalog files, and places diagnostics in them. Start at {@link ExtractionFile}. */
@NullMarked
package dev.joinc.config;

import org.jspecify.annotations.NullMarked;
