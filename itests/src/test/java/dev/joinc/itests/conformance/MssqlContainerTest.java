package dev.joinc.itests.conformance;

import dev.joinc.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.testcontainers.mssqlserver.MSSQLServerContainer;

class MssqlContainerTest extends ContainerSuite<MSSQLServerContainer> {
    MssqlContainerTest() {
        super(Dialect.MSSQL, "Microsoft's SQL Server end-user licence agreement");
    }

    @Override
    MSSQLServerContainer container() {
        return new MSSQLServerContainer(image("mcr.microsoft.com/mssql/server:2022-CU20-ubuntu-22.04")).acceptLicense();
    }

    @Override
    Engine connect(MSSQLServerContainer started) throws SQLException {
        try (Connection master = started.createConnection("");
                Statement statement = master.createStatement()) {
            statement.execute("CREATE DATABASE conformance");
        }
        return new ServerEngine(
                Dialect.MSSQL,
                started.getJdbcUrl() + ";databaseName=conformance",
                started.getUsername(),
                started.getPassword());
    }
}
