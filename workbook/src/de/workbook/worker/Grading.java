package de.workbook.worker;

import de.workbook.check.CheckSource;
import de.workbook.check.Terms;
import de.workbook.grading.Grader;
import de.workbook.home.Activity;
import de.workbook.submission.SourceText;
import de.workbook.verdict.Failure;
import de.workbook.verdict.Verdict;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One submission's grading, as the supervisor sees it. However the worker ends, a verdict comes of it. */
public record Grading(CheckSource check, Path submission, Terms terms) {
    /**
     * Gives nothing if the grading was cancelled.
     *
     * @param onFailure hears of a failure as soon as it is certain. The result is then that failure, explained.
     */
    public Optional<Graded> run(Supervisor supervisor, Consumer<Graded> onFailure, Consumer<Activity> onActivity) {
        var certain = new AtomicReference<@Nullable Verdict>();
        Outcome<Verdict> outcome = supervisor.run(
                task(check, submission.toAbsolutePath().toFile(), terms),
                failure -> {
                    certain.set(failure);
                    onFailure.accept(graded(failure, Printed.NOTHING));
                },
                onActivity);
        if (outcome instanceof Outcome.Done<Verdict> done) {
            return Optional.of(graded(done.result(), done.printed()));
        }
        if (outcome instanceof Outcome.Stopped<Verdict> stopped) {
            Verdict verdict = certain.get() instanceof Verdict.Fail fail
                    ? new Verdict.Fail(fail.passed(), fail.trial(), fail.failure(), unexplained(fail, stopped))
                    : blame(stopped, submission);
            return Optional.of(graded(verdict, stopped.printed()));
        }
        return Optional.empty();
    }

    private static List<String> unexplained(Verdict.Fail fail, Outcome.Stopped<?> stopped) {
        String why = stopped.apology().lines().limit(2).collect(Collectors.joining(" "));
        return Stream.concat(fail.warnings().stream(), Stream.of("The failure is certain, but not explained. " + why))
                .toList();
    }

    private static Task<Verdict> task(CheckSource check, File submission, Terms terms) {
        return interim -> Grader.grade(check, submission.toPath(), terms, interim);
    }

    private Graded graded(Verdict verdict, Printed printed) {
        return new Graded(check.name(), submission, terms, verdict, printed);
    }

    /** The verdict on a submission whose task gave no result. */
    public static Verdict blame(Outcome.Stopped<?> stopped, Path submission) {
        if (!stopped.isTheSubmissionsFault()) {
            return new Verdict.Unjudged(stopped.apology());
        }
        Failure.Kind kind = switch (stopped.cause()) {
            case HANG -> Failure.Kind.HANG;
            case EXIT -> Failure.Kind.EXIT;
            case OUT_OF_MEMORY -> Failure.Kind.OUT_OF_MEMORY;
            case CRASH, BUG -> Failure.Kind.DIED;
        };
        String summary = switch (kind) {
            case HANG ->
                "Your job hangs: " + stopped.detail() + ". Look for a loop without end, or a wait for"
                        + " something that never comes.";
            case EXIT -> "Your job called System.exit, which ends the whole process that it runs in.";
            case OUT_OF_MEMORY -> "Your job ran out of memory. It has " + JavaCommand.HEAP_GB + " GB.";
            default -> "The process died while your job ran: " + stopped.detail() + ".";
        };
        Failure failure = Failure.of(kind, summary, SourceText.quote(submission, stopped.frames()));
        // Trials run side by side. A hang is in the one that is awaited, but any of them may have ended the process.
        String trial = kind == Failure.Kind.HANG ? stopped.during().what() : "running your job";
        return new Verdict.Fail(List.of(), trial, failure, List.of());
    }
}
