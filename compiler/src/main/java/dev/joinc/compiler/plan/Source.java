package dev.joinc.compiler.plan;

import org.jspecify.annotations.Nullable;

/**
 * One appearance of a table in a chain.
 *
 * @param alias unique in the chain, short, and of characters that every database takes
 */
public record Source(@Nullable String schema, String table, String alias) {}
