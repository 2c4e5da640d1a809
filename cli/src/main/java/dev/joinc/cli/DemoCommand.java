package dev.joinc.cli;

import dev.joinc.Dialect;
import dev.joinc.grammar.Excerpt;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(description = "Validates, compiles and runs a purchase-order example on an embedded database.")
final class DemoCommand implements Callable<Integer> {
    private final Terminal terminal;

    DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Path here = Path.of("").toAbsolutePath();
        Path absolute = Terminal.home().toAbsolutePath().normalize().resolve("examples/purchase-orders");
        Path examples = absolute.startsWith(here) ? here.relativize(absolute) : absolute;
        String file = examples.resolve("extraction.yaml").toString();
        String catalog = examples.resolve("catalog.yaml").toString();
        String script = examples.resolve("database.sql").toString().replace('\\', '/');
        String url =
                "jdbc:h2:mem:;INIT=RUNSCRIPT FROM '" + script.replace("'", "''").replace(";", "\\;") + "'";

        var statuses = new ArrayList<Integer>();
        int explained = step(
                "Mistakes are explained where they stand",
                "validate",
                examples.resolve("mistakes.yaml").toString(),
                "--catalog",
                catalog);
        statuses.add(explained == Main.MISTAKES ? Main.FINE : explained);
        for (Dialect dialect : List.of(Dialect.ORACLE, Dialect.MSSQL, Dialect.HANA)) {
            statuses.add(step(
                    "The mended file as SQL for " + dialect.target().displayName(),
                    "compile",
                    file,
                    "--catalog",
                    catalog,
                    "--dialect",
                    dialect.id()));
        }
        statuses.add(step("Its rows, from an embedded H2 database", "run", file, "--url", url, "--rows", "10"));
        statuses.add(step("What its joins do to the data", "check", file, "--url", url));
        terminal.print("Edit the files in " + examples
                + " and run any of these commands again. `run --out DIR` writes CSV files.\n");
        return Collections.max(statuses);
    }

    private int step(String title, String... arguments) {
        String command = Stream.of(arguments)
                .map(argument -> argument.matches("[\\w./-]+") ? argument : '"' + argument + '"')
                .collect(Collectors.joining(" "));
        Style style = terminal.outStyle();
        terminal.printStyled(
                style.bold("== " + title) + "\n" + style.faint("$ joinc " + Excerpt.printable(command)) + "\n\n");
        int status = Main.run(terminal, arguments);
        terminal.print("\n");
        return status;
    }
}
