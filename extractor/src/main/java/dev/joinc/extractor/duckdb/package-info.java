/** The embedded database that reads Parquet files, for which the Parquet library would need Hadoop. */
@NullMarked
package dev.joinc.extractor.duckdb;

import org.jspecify.annotations.NullMarked;
