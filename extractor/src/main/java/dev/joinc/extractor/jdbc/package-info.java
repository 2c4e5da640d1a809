/** Connections, catalogs and rows, through {@code java.sql} alone. */
@NullMarked
package dev.joinc.extractor.jdbc;

import org.jspecify.annotations.NullMarked;
