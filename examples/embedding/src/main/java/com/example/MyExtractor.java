package com.example;

import dev.joinc.CompiledExtraction;
import dev.joinc.Dialect;
import dev.joinc.Joinc;
import dev.joinc.Query;
import dev.joinc.compiler.Diagnostic;
import dev.joinc.compiler.Extraction;
import dev.joinc.compiler.Validator;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What an extractor does with joinc: it checks a form field, compiles once, and binds for each run. */
public final class MyExtractor {
    private MyExtractor() {}

    public static void main(String[] arguments) throws SQLException {
        for (Diagnostic mistake : Validator.create().validateJoin("EKPO", "EKKO", "EBELN = EKKO.EBELN")) {
            System.out.println(mistake.message() + " Write: " + mistake.fix());
        }

        Extraction extraction = Extraction.of("EKPO")
                .textDates("yyyymmdd")
                .join("EKKO", "EKPO.EBELN = EKKO.EBELN", "AEDAT >= <%=start%>")
                .build();
        CompiledExtraction compiled = Joinc.forDialect(Dialect.H2).compile(extraction);

        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
                Statement setUp = connection.createStatement()) {
            setUp.execute("""
                    CREATE TABLE EKKO (EBELN, AEDAT) AS VALUES ('4500000001', '20240110'), ('4500000002', '20240220');
                    CREATE TABLE EKPO (EBELN, EBELP) AS VALUES ('4500000001', '00010'), ('4500000002', '00010')""");
            for (LocalDate start : List.of(LocalDate.of(2024, 1, 1), LocalDate.of(2024, 2, 1))) {
                System.out.println("Since " + start + ": " + orders(connection, compiled.bind(Map.of("start", start))));
            }
        }
    }

    private static List<String> orders(Connection connection, Query query) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query.sql())) {
            for (int i = 0; i < query.binds().size(); i++) {
                statement.setObject(i + 1, query.binds().get(i));
            }
            var orders = new ArrayList<String>();
            for (ResultSet rows = statement.executeQuery(); rows.next(); ) {
                orders.add(rows.getString("EBELN"));
            }
            return orders;
        }
    }
}
