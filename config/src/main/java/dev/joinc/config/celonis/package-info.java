/** Turns a Celonis data pool export into extraction files. Start at {@link CelonisImport}. */
@NullMarked
package dev.joinc.config.celonis;

import org.jspecify.annotations.NullMarked;
