/** SQL Server. */
@NullMarked
package dev.joinc.dialects.mssql;

import org.jspecify.annotations.NullMarked;
