/** A Spark data source that reads one table of an extraction file, and {@link Sync}, which keeps Spark tables current. */
@NullMarked
package dev.joinc.spark;

import org.jspecify.annotations.NullMarked;
