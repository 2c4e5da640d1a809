/** YAML and JSON with positions, where every scalar stays the text that was typed. Not a stable API. */
@NullMarked
package dev.joinc.config.yaml;

import org.jspecify.annotations.NullMarked;
