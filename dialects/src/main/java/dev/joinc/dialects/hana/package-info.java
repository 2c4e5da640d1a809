/** SAP HANA. */
@NullMarked
package dev.joinc.dialects.hana;

import org.jspecify.annotations.NullMarked;
