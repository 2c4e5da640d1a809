/** Reads extraction files and catalog files. */
@SuppressWarnings("module") // The modules that it names are built after it.
module dev.joinc.config {
    requires org.snakeyaml.engine;
    requires transitive dev.joinc.compiler;

    exports dev.joinc.config;
    exports dev.joinc.config.celonis to
            dev.joinc.cli;
    exports dev.joinc.config.yaml to
            dev.joinc.extractor;
    exports dev.joinc.config.edit to
            dev.joinc.cli,
            dev.joinc.lsp;
}
