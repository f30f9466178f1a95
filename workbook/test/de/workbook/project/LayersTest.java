package de.workbook.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import de.workbook.home.Home;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final String ROOT = "de.workbook.";

    private static final List<String> LAYERS = List.of(
            "home",
            "table",
            "script",
            "sql",
            "duck",
            "cluster",
            "job",
            "probe",
            "lockstep",
            "replay",
            "submission",
            "check",
            "verdict",
            "judge",
            "diagnosis",
            "owndata",
            "grading",
            "tracing",
            "engines",
            "dbt",
            "port",
            "worker",
            "course",
            "authoring",
            "report",
            "prompt",
            "notebook",
            "cli");

    private static JavaClasses library;

    @BeforeAll
    static void readTheLibraryWithoutItsTests() throws IOException, URISyntaxException {
        Path path = Path.of(
                Home.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (var jar = new JarFile(path.toFile())) {
            library = new ClassFileImporter().importJar(jar).that(JavaClass.Predicates.resideInAPackage(ROOT + "."));
        }
    }

    @Test
    void everyPackageHasItsPlaceInTheOrder() {
        assertThat(library).isNotEmpty().filteredOn(type -> layer(type) < 0).isEmpty();
    }

    @Test
    void aPackageDependsOnlyOnEarlierOnes() {
        assertThat(library)
                .flatMap(JavaClass::getDirectDependenciesFromSelf)
                .filteredOn(use -> layer(use.getTargetClass()) > layer(use.getOriginClass()))
                .isEmpty();
    }

    @Test
    void tablesAndScriptsArePlainJava() {
        classes()
                .that()
                .resideInAnyPackage(ROOT + "table..", ROOT + "script..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("java..", "org.jspecify..", ROOT + "table..", ROOT + "script..")
                .check(library);
    }

    @Test
    void flinksInternalsStayInThePackagesThatRunJobs() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        ROOT + "cluster..", ROOT + "job..", ROOT + "probe..", ROOT + "lockstep..", ROOT + "replay..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.flink.runtime..",
                        "org.apache.flink.streaming.api.graph..",
                        "org.apache.flink.streaming.api.operators..",
                        "org.apache.flink.streaming.runtime..")
                .check(library);
    }

    /** The place of a class's package in the order, or -1 if it has none. */
    private static int layer(JavaClass type) {
        String name = type.getPackageName();
        return name.startsWith(ROOT)
                ? LAYERS.indexOf(name.substring(ROOT.length()).replaceFirst("\\..*", ""))
                : -1;
    }
}
