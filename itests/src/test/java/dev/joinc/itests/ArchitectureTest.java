package dev.joinc.itests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import com.tngtech.archunit.library.GeneralCodingRules;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.joinc.grammar.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.joinc");

    /**
     * The API puts a few classes into a package with others that lie on the far side of its inner packages. Each group
     * counts as a package of its own, so nothing that it uses may use it.
     */
    private static final Map<String, String> APART = Map.of(
            "dev.joinc.compiler.Validator", "validator",
            "dev.joinc.compiler.Assistant", "assistant",
            "dev.joinc.config.Finding", "findings",
            "dev.joinc.config.InvalidInput", "findings",
            "dev.joinc.config.SourceText", "findings",
            "dev.joinc.extractor.Job", "job");

    @Test
    void modulesDependInOneDirection() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("grammar")
                .definedBy("dev.joinc.grammar..")
                .layer("compiler")
                .definedBy("dev.joinc.compiler..")
                .layer("dialects")
                .definedBy("dev.joinc", "dev.joinc.dialects..")
                .layer("config")
                .definedBy("dev.joinc.config..")
                .layer("extractor")
                .definedBy("dev.joinc.extractor..")
                .layer("lakehouse")
                .definedBy("dev.joinc.lakehouse..")
                .layer("selftest")
                .definedBy("dev.joinc.selftest..")
                .layer("lsp")
                .definedBy("dev.joinc.lsp..")
                .layer("cli")
                .definedBy("dev.joinc.cli..")
                .whereLayer("grammar")
                .mayNotAccessAnyLayer()
                .whereLayer("compiler")
                .mayOnlyAccessLayers("grammar")
                .whereLayer("dialects")
                .mayOnlyAccessLayers("grammar", "compiler")
                .whereLayer("config")
                .mayOnlyAccessLayers("grammar", "compiler")
                .whereLayer("lsp")
                .mayOnlyAccessLayers("grammar", "compiler", "dialects", "config")
                .whereLayer("selftest")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("lakehouse")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(MAIN);
    }

    @Test
    void eachLibraryStaysWhereItBelongs() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.joinc.dialects..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.jooq..")
                .check(MAIN);
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.joinc.grammar..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.antlr..")
                .check(MAIN);
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "dev.joinc.extractor..", "dev.joinc.lakehouse", "dev.joinc.selftest", "dev.joinc.cli")
                .and()
                // It accepts a java.sql.Timestamp or Date as a parameter's value.
                .doNotHaveSimpleName("Values")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.sql")
                .check(MAIN);
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.h2..", "org.postgresql..", "oracle..", "com.microsoft..", "com.sap..")
                .check(MAIN);
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.joinc.lsp")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.lsp4j..")
                .check(MAIN);
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.joinc.lakehouse")
                .and()
                .doNotHaveSimpleName("Publishing")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.joinc.lakehouse", "io.delta..", "software.amazon..", "com.azure..")
                .check(MAIN);
        noClasses().should(GeneralCodingRules.ACCESS_STANDARD_STREAMS).check(MAIN);
    }

    @Test
    void noPackageIsInACircle() {
        noCircleWith(APART).check(MAIN);
    }

    @ParameterizedTest
    @MethodSource("classesThatStandApart")
    void eachExemptionIsStillNeeded(String name) {
        var others = new HashMap<>(APART);
        others.remove(name);

        assertThat(noCircleWith(others).evaluate(MAIN).hasViolation())
                .as("%s closes no circle any more, so count it with its package", name)
                .isTrue();
    }

    static Set<String> classesThatStandApart() {
        return APART.keySet();
    }

    private static ArchRule noCircleWith(Map<String, String> apart) {
        return SlicesRuleDefinition.slices()
                .assignedFrom(new SliceAssignment() {
                    @Override
                    public SliceIdentifier getIdentifierOf(JavaClass type) {
                        return type.getName().startsWith("dev.joinc.")
                                ? SliceIdentifier.of(
                                        apart.getOrDefault(type.getName().split("\\$")[0], type.getPackageName()))
                                : SliceIdentifier.ignore();
                    }

                    @Override
                    public String getDescription() {
                        return "packages";
                    }
                })
                .should()
                .beFreeOfCycles();
    }

    @Test
    void theApiShowsNoInternalType() {
        var api = Set.of(
                "dev.joinc",
                "dev.joinc.compiler",
                "dev.joinc.config",
                "dev.joinc.extractor",
                "dev.joinc.extractor.rows",
                "dev.joinc.extractor.folder",
                "dev.joinc.lakehouse",
                "dev.joinc.extractor.jdbc");
        List<String> shown = MAIN.stream()
                .filter(type -> api.contains(type.getPackageName())
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream()
                        .filter(type -> !type.isPrimitive() && !type.getName().startsWith("java."))
                        .filter(type -> !api.contains(type.getPackageName()) && !type.isEquivalentTo(Span.class))
                        .map(type -> member.getFullName() + " shows " + type.getName()))
                .toList();

        assertThat(shown).isEmpty();
    }

    @Test
    void theExtractorsPartsStayApart() {
        noClasses()
                .that()
                .resideInAPackage("..extractor.store..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..extractor.plan", "..extractor.read", "..extractor.jdbc")
                .check(MAIN);
        noClasses()
                .that()
                .resideInAPackage("..extractor.plan")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..extractor.read", "java.sql", "java.nio.file")
                .check(MAIN);
        noClasses()
                .that()
                .resideOutsideOfPackage("..extractor.store.parquet")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.parquet..")
                .check(MAIN);
    }

    @Test
    void theCommandLineAndTheLakehouseReachTheCompilerAndTheExtractorThroughTheirApi() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.joinc.cli", "dev.joinc.lakehouse")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.joinc.compiler.*",
                        "dev.joinc.dialects..",
                        "..extractor.(plan|run|read|track|cells)",
                        "..extractor.store..")
                .check(MAIN);
    }

    @Test
    void aDialectIsOnePackageAndOneRegistration() {
        SlicesRuleDefinition.slices()
                .matching("dev.joinc.dialects.(*)")
                .should()
                .notDependOnEachOther()
                .check(MAIN);
        classes()
                .that()
                .resideInAPackage("dev.joinc.dialects.*")
                .should()
                .onlyHaveDependentClassesThat()
                .haveNameMatching("dev\\.joinc\\.(Dialect|dialects\\.\\w+\\..*)")
                .check(MAIN);
    }
}
