package dev.joinc.itests.conformance;

import com.github.dockerjava.api.model.Ulimit;
import dev.joinc.Dialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** Testcontainers has no module for HANA Express. */
class HanaContainerTest extends ContainerSuite<GenericContainer<?>> {
    private static final int TENANT_PORT = 39041;

    private final String password =
            "Pw1" + UUID.randomUUID().toString().replace("-", "").substring(0, 16);

    HanaContainerTest() {
        super(Dialect.HANA, "the SAP Developer License Agreement");
    }

    @Override
    GenericContainer<?> container() {
        GenericContainer<?> hana = new GenericContainer<>(image("saplabs/hanaexpress:2.00.076.00.20240701.1"));
        hana.withCommand(
                "--agree-to-sap-license",
                "--dont-check-system",
                "--dont-check-mount-points",
                "--master-password",
                password);
        hana.withExposedPorts(TENANT_PORT);
        hana.withCreateContainerCmdModifier(create -> create.withHostName("hxehost")
                .getHostConfig()
                .withUlimits(List.of(new Ulimit("nofile", 1_048_576L, 1_048_576L)))
                .withSysctls(Map.of(
                        "kernel.shmmax",
                        "1073741824",
                        "kernel.shmall",
                        "8388608",
                        "kernel.shmmni",
                        "4096",
                        "net.ipv4.ip_local_port_range",
                        "40000 60999")));
        hana.waitingFor(Wait.forLogMessage(".*Startup finished.*", 1).withStartupTimeout(Duration.ofMinutes(15)));
        return hana;
    }

    @Override
    Engine connect(GenericContainer<?> started) throws SQLException {
        String url = "jdbc:sap://" + started.getHost() + ":" + started.getMappedPort(TENANT_PORT) + "/";
        try (Connection system = DriverManager.getConnection(url, "SYSTEM", password);
                Statement statement = system.createStatement()) {
            statement.execute("CREATE USER CONFORMANCE PASSWORD \"" + password + "\" NO FORCE_FIRST_PASSWORD_CHANGE");
            statement.execute("GRANT OPTIMIZER ADMIN TO CONFORMANCE");
        }
        return new ServerEngine(Dialect.HANA, url, "CONFORMANCE", password);
    }
}
