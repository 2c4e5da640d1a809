package dev.joinc.itests.simulation;

import dev.joinc.Dialect;
import dev.joinc.itests.conformance.ConformanceSuite;
import dev.joinc.itests.conformance.Engine;
import java.sql.SQLException;
import java.util.function.UnaryOperator;

class SimulatedHanaTest extends ConformanceSuite {
    @Override
    protected Engine open() throws SQLException {
        return new SimulatedEngine(Dialect.HANA, UnaryOperator.identity());
    }
}
