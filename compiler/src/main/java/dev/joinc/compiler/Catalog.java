package dev.joinc.compiler;

import java.util.List;

/** The tables, columns and keys that extractions are checked against. It is immutable. */
public final class Catalog {
    private final Names<Schema> schemas;

    /**
     * A catalog of one or more schemas.
     *
     * @param schemas the first serves extractions that name no schema
     */
    public Catalog(List<Schema> schemas) {
        if (schemas.isEmpty()) {
            throw new IllegalArgumentException("A catalog needs a schema.");
        }
        this.schemas = new Names<>(schemas, Schema::name);
    }

    /** A catalog whose tables stand for those of whichever schema an extraction names. */
    public static Catalog of(Table... tables) {
        return new Catalog(List.of(new Schema("", List.of(tables))));
    }

    /** The schemas, the default first. */
    public Names<Schema> schemas() {
        return schemas;
    }

    /**
     * The tables of one schema.
     *
     * @param name the schema's name, or the empty text if it stands for any
     */
    public record Schema(String name, Names<Table> tables) {
        /** Indexes the tables. */
        public Schema(String name, List<Table> tables) {
            this(name, new Names<>(tables, Table::name));
        }
    }

    /**
     * A table, view or synonym.
     *
     * @param foreignKeys only those that the database enforces for every row
     * @param calculationView whether it is a HANA calculation view
     */
    public record Table(
            String name,
            Names<Column> columns,
            List<String> primaryKey,
            List<ForeignKey> foreignKeys,
            boolean calculationView) {
        /** Copies the lists. */
        public Table {
            primaryKey = List.copyOf(primaryKey);
            foreignKeys = List.copyOf(foreignKeys);
        }

        /** A table without foreign keys. */
        public Table(String name, List<Column> columns, List<String> primaryKey) {
            this(name, new Names<>(columns, Column::name), primaryKey, List.of(), false);
        }
    }

    /**
     * A column.
     *
     * @param declaration its type as the vendor writes it, such as {@code NVARCHAR(10)}
     */
    public record Column(String name, String declaration, ColumnType type, boolean nullable) {
        /** A column that may hold NULL. */
        public Column(String name, String declaration) {
            this(name, declaration, true);
        }

        /** Reads the type from its declaration. */
        public Column(String name, String declaration, boolean nullable) {
            this(name, declaration, ColumnType.parse(declaration), nullable);
        }
    }

    /** Columns whose values are found in the columns of a parent table, in the same order. */
    public record ForeignKey(List<String> columns, String parent, List<String> parentColumns) {
        /** Copies the lists. */
        public ForeignKey {
            columns = List.copyOf(columns);
            parentColumns = List.copyOf(parentColumns);
        }
    }
}
