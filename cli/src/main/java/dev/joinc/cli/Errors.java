package dev.joinc.cli;

import dev.joinc.config.InvalidInput;
import dev.joinc.extractor.ExtractorFailure;
import java.io.IOException;
import picocli.CommandLine;

/**
 * Tells of wrong usage and of failures, and gives their exit statuses. A lambda for one of picocli's interfaces would keep
 * its classes out of the class-data archive, and slow every start.
 */
record Errors(Terminal terminal)
        implements CommandLine.IParameterExceptionHandler, CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleParseException(CommandLine.ParameterException error, String[] arguments) {
        CommandLine command = error.getCommandLine();
        if (arguments.length == 0) {
            command.usage(terminal.err());
            return Main.USAGE;
        }
        terminal.error(String.valueOf(error.getMessage()));
        if (command.getMixins().get("unattended") instanceof UnattendedOptions unattended) {
            unattended.refuse(terminal.withoutSecrets(String.valueOf(error.getMessage())));
        }
        CommandLine.UnmatchedArgumentException.printSuggestions(error, terminal.err());
        terminal.note("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        return Main.USAGE;
    }

    @Override
    public int handleExecutionException(Exception error, CommandLine command, CommandLine.ParseResult parsed) {
        if (error instanceof InvalidInput invalid) {
            invalid.findings().forEach(terminal::show);
            return Main.MISTAKES;
        } else if (error instanceof IOException onFile) {
            terminal.error(ExtractorFailure.describe(onFile));
        } else if (error instanceof ExtractorFailure) {
            terminal.error(String.valueOf(error.getMessage()));
        } else {
            Main.reportFault(terminal, error);
        }
        return Main.FAILURE;
    }
}
