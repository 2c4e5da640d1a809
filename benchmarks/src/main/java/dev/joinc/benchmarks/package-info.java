/** Speed, as ratios within one run. Start at {@link Report}. */
@NullMarked
package dev.joinc.benchmarks;

import org.jspecify.annotations.NullMarked;
