/** PostgreSQL. */
@NullMarked
package dev.joinc.dialects.postgres;

import org.jspecify.annotations.NullMarked;
