package dev.joinc.compiler;

import org.jspecify.annotations.Nullable;

/**
 * One step of a chain. Its child is the extracted table, or the parent of the step before.
 *
 * @param condition the join condition, or null to join on the parent's primary key
 * @param filter what the parent's row must satisfy; blank for none
 */
public record Join(String parent, @Nullable String condition, String filter) {}
