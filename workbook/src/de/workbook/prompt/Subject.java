package de.workbook.prompt;

import de.workbook.check.Check;
import de.workbook.check.Terms;
import de.workbook.grading.Grader;
import de.workbook.home.Home;
import de.workbook.home.RefusedException;
import de.workbook.job.Pipeline;
import de.workbook.report.Page;
import de.workbook.report.VerdictPage;
import de.workbook.script.Inputs;
import de.workbook.submission.BadSubmissionException;
import de.workbook.submission.Directives;
import de.workbook.submission.SourceText;
import de.workbook.submission.Submission;
import de.workbook.verdict.Verdict;
import de.workbook.worker.Graded;
import de.workbook.worker.Printed;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Something to drive or to grade.
 *
 * @param check null for a typed method that is given no exercise
 */
record Subject(
        String name,
        Inputs inputs,
        Submission submission,
        @Nullable Check check) {
    private static final Pattern NAME = Pattern.compile("[\\w$/-]+");
    private static final List<String> ONE_OUTPUT = List.of("output");

    /** A query over the sample in use, a typed method on the inputs that its parameters describe, or an exercise. */
    static Subject of(Session session, String text) throws IOException {
        if (!NAME.matcher(text).matches()) {
            return typed(session, session.sample(), text);
        }
        Optional<Method> method = session.code().method(text);
        if (method.isEmpty()) {
            Check check = Session.checkOf(text);
            return file(check, check.workedAnswer());
        }
        Inputs inputs = RecordInputs.of(method.get());
        Pipeline pipeline =
                session.code().pipeline(method.get(), inputs, outputsOf(method.get(), ONE_OUTPUT), List.of());
        return new Subject(text, inputs, () -> Optional.of(pipeline), null);
    }

    /** A typed method, by its name, or a query. */
    static Subject typed(Session session, Check check, String text) throws IOException {
        List<String> first = check.outputNames().subList(0, 1);
        if (!NAME.matcher(text).matches()) {
            return new Subject(
                    "your query", check.inputs(), Submission.ofQuery(text, check.inputs(), first.get(0)), check);
        }
        Method method = session.code()
                .method(text)
                .orElseThrow(() -> new RefusedException("No method named " + text + " has been typed. See /methods."));
        List<String> outputs =
                method.getReturnType() == WatermarkStrategy.class ? check.outputNames() : outputsOf(method, first);
        Pipeline pipeline =
                check.surround(session.code().pipeline(method, check.inputs(), outputs, librariesOf(check)));
        return new Subject(text, check.inputs(), () -> Optional.of(pipeline), check);
    }

    /** A typed method may use the connectors and formats of its exercise's script, by their names in SQL. */
    private static List<Path> librariesOf(Check check) throws IOException {
        try {
            return Directives.of(SourceText.read(Home.resolve("exercises", check.name() + ".java")))
                    .jars();
        } catch (BadSubmissionException e) {
            throw refusal(e);
        }
    }

    static Subject file(Check check, Path file) throws IOException {
        try {
            return new Subject(Home.shown(file), check.inputs(), check.open(file), check);
        } catch (BadSubmissionException e) {
            throw refusal(e);
        }
    }

    static RefusedException refusal(BadSubmissionException bad) {
        return new RefusedException((bad.getMessage() + "\n" + bad.excerpt()).strip());
    }

    private static List<String> outputsOf(Method method, List<String> ifOne) {
        return method.getReturnType().isRecord()
                ? Arrays.stream(method.getReturnType().getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()
                : ifOne;
    }

    /** Prints the verdict. It is made in this process, so Ctrl-C is the guard against a hang. */
    void grade() throws IOException {
        Terms terms = Terms.of(Terms.USUAL_SEED, Terms.Rigour.LENIENT);
        try (submission) {
            Verdict verdict = Grader.grade(Objects.requireNonNull(check), submission, terms);
            var report = new VerdictPage(new Graded(check.name(), Path.of(name), terms, verdict, Printed.NOTHING));
            report.evidence(report.headline(new Page(false), "")).lines().forEach(System.out::println);
        }
    }
}
