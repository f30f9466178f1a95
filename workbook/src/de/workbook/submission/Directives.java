package de.workbook.submission;

import com.fasterxml.jackson.databind.JsonNode;
import de.workbook.home.Home;
import de.workbook.home.JBang;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * What a script's {@code //DEPS} and {@code //SOURCES} lines add to what this process has already.
 *
 * @param jars none is another version of a library of ours: the cluster runs one Flink
 * @param sources the other source files
 */
public record Directives(List<Path> jars, List<Path> sources) {
    /** Asking JBang takes a second or more, so it is asked again only when the lines change. */
    private static final Map<List<Object>, Directives> RESOLVED = new ConcurrentHashMap<>();

    private static final Set<String> OURS =
            Home.classPath().stream().map(Home::library).collect(Collectors.toUnmodifiableSet());

    public static Directives of(SourceText script) throws IOException, BadSubmissionException {
        List<String> lines = script.text()
                .lines()
                .filter(line -> line.matches("//(DEPS|SOURCES|REPOS)\\s.*"))
                .toList();
        if (lines.stream().allMatch(Directives::addsNothing)) {
            return new Directives(List.of(), List.of());
        }
        List<Object> key = List.of(script.path().toAbsolutePath().resolveSibling(""), lines);
        Directives known = RESOLVED.get(key);
        if (known == null) {
            known = askJBang(script);
            RESOLVED.put(key, known);
        }
        return known;
    }

    /** Whether the line is a {@code //DEPS} that names only libraries which this process has. */
    public static boolean addsNothing(String line) {
        return line.startsWith("//DEPS")
                && Arrays.stream(line.split("[\\s,;]+")).skip(1).allMatch(dependency -> {
                    String[] parts = dependency.split(":", -1);
                    return parts.length == 1 ? isTheWorkbook(dependency) : OURS.contains(parts[1]);
                });
    }

    private static boolean isTheWorkbook(String file) {
        return file.endsWith("workbook/Lib.java") || file.endsWith("workbook/home.jar");
    }

    private static Directives askJBang(SourceText script) throws IOException, BadSubmissionException {
        JsonNode info = resolve(script);
        List<Path> jars = new ArrayList<>();
        info.path("resolvedDependencies").forEach(jar -> jars.add(Path.of(jar.asText())));
        jars.removeIf(jar -> OURS.contains(Home.library(jar)));
        List<Path> sources = new ArrayList<>();
        info.findValues("backingResource")
                .forEach(file -> sources.add(Path.of(file.asText()).normalize()));
        Path self = script.path().toAbsolutePath().normalize();
        return new Directives(
                List.copyOf(jars),
                sources.stream()
                        .distinct()
                        .filter(file -> file.toString().endsWith(".java") && !file.equals(self))
                        .toList());
    }

    private static JsonNode resolve(SourceText script) throws IOException, BadSubmissionException {
        try {
            String who = Home.shown(script.path()) + " has //DEPS or //SOURCES of its own. They need";
            return JBang.resolve(who, script.path().toAbsolutePath());
        } catch (JBang.FailedException e) {
            throw BadSubmissionException.doesNotCompile(
                    "JBang cannot resolve the //DEPS or //SOURCES of "
                            + script.path().getFileName() + ".",
                    String.valueOf(e.getMessage()));
        }
    }
}
