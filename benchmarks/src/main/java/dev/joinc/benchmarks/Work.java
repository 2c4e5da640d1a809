package dev.joinc.benchmarks;

import dev.joinc.compiler.Extraction;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An extraction for joinc, and the statement that says the same for the peers. */
public enum Work {
    /** A join with two clauses. */
    JOIN,
    /** Three tables with six predicates. */
    CHAIN,
    /** A list of 10,000 values. */
    LIST;

    /** The values for {@link #CHAIN}. The other extractions have no parameters. */
    static final Map<String, Object> VALUES = Map.of("start", LocalDate.of(2024, 1, 1), "kinds", List.of("NB", "FO"));

    private static final String ITEMS_TO_ORDERS = "EKPO.MANDT = EKKO.MANDT and EKPO.EBELN = EKKO.EBELN";
    private static final String ORDERS_TO_VENDORS = "EKKO.LIFNR = LFA1.LIFNR";

    Extraction extraction() {
        Extraction.Builder items = Extraction.of("EKPO");
        return switch (this) {
            case JOIN -> items.join("EKKO", ITEMS_TO_ORDERS).build();
            case CHAIN ->
                items.join("EKKO", ITEMS_TO_ORDERS, "AEDAT >= <%=start%> AND BSART IN <%=kinds%>")
                        .join("LFA1", ORDERS_TO_VENDORS, "LAND1 = 'DE'")
                        .build();
            case LIST -> items.filter(list(10_000)).build();
        };
    }

    String statement() {
        String orders = "SELECT * FROM EKPO WHERE EXISTS (SELECT 1 FROM EKKO WHERE " + ITEMS_TO_ORDERS;
        return switch (this) {
            case JOIN -> orders + ")";
            case CHAIN ->
                orders
                        + " AND AEDAT >= DATE '2024-01-01' AND BSART IN ('NB', 'FO') AND EXISTS (SELECT 1"
                        + " FROM LFA1 WHERE "
                        + ORDERS_TO_VENDORS + " AND LAND1 = 'DE'))";
            case LIST -> "SELECT * FROM EKPO WHERE " + list(10_000);
        };
    }

    static String list(int values) {
        return IntStream.range(0, values)
                .mapToObj(i -> "'" + (4_500_000_000L + i) + "'")
                .collect(Collectors.joining(", ", "EBELN IN (", ")"));
    }
}
