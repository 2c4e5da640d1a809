/** Publishes the Parquet tables of an output folder as Delta tables. Start at {@link Lakehouse}. */
@NullMarked
package dev.joinc.lakehouse;

import org.jspecify.annotations.NullMarked;
