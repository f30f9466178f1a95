package de.workbook.grading;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import de.workbook.check.Check;
import de.workbook.check.CheckSource;
import de.workbook.check.OwnData;
import de.workbook.check.Terms;
import de.workbook.cluster.Cluster;
import de.workbook.duck.BadDataException;
import de.workbook.duck.Duck;
import de.workbook.home.Activity;
import de.workbook.home.RefusedException;
import de.workbook.owndata.DataTrial;
import de.workbook.owndata.OwnTables;
import de.workbook.submission.BadSubmissionException;
import de.workbook.submission.RunMethod;
import de.workbook.submission.Submission;
import de.workbook.verdict.Failure;
import de.workbook.verdict.Finding;
import de.workbook.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Grades one submission: runs its trials, and explains the first that fails. */
public final class Grader {
    /** A trial mostly waits for checkpoints, so more of them than there are cores keep those busy. */
    private static final int SIDE_BY_SIDE = 4;

    private final Check check;
    private final Terms terms;
    private final Consumer<Verdict> interim;
    private final Scorecard score = new Scorecard();
    private final AtomicBoolean failed = new AtomicBoolean();

    private Grader(Check check, Terms terms, Consumer<Verdict> interim) {
        this.check = check;
        this.terms = terms;
        this.interim = interim;
    }

    /** {@code interim} hears of a failure as soon as it is certain, before it has been shrunk and diagnosed. */
    public static Verdict grade(CheckSource check, Path path, Terms terms, Consumer<Verdict> interim) {
        warmUp();
        Activity.begin(Verdict.READING);
        try {
            return new Grader(check.load(), terms, interim).grade(path);
        } catch (IOException e) {
            return new Verdict.Unjudged(String.valueOf(e.getMessage()));
        }
    }

    /** For a submission that is no file, such as a function typed at the prompt. */
    public static Verdict grade(Check check, Submission submission, Terms terms) throws IOException {
        return new Grader(check, terms, interim -> {}).grade(submission);
    }

    private Verdict grade(Path path) throws IOException {
        Optional<Verdict> refusal = OwnTables.refusal(check);
        if (terms.data() != null && refusal.isPresent()) {
            return refusal.get();
        }
        try (Submission submission = check.open(path)) {
            return grade(submission);
        } catch (BadSubmissionException e) {
            return score.fail(Verdict.READING, Failure.of(e));
        }
    }

    private Verdict grade(Submission submission) throws IOException {
        Optional<RunMethod> run = submission.runMethod().filter(found -> check.form() == Check.Form.PIPELINE_AND_RUN);
        boolean partial = submission.pipeline().isEmpty();
        if (partial && (run.isEmpty() || terms.rigour() != Terms.Rigour.LENIENT)) {
            return score.fail(Verdict.READING, Failure.of(Failure.Kind.WRONG_SHAPE, """
                    There is no static method named pipeline. Only through it can the check control the order of \
                    arrival, the watermarks and crashes."""));
        }
        if (terms.data() != null) {
            Optional<Verdict> ended = onData(terms.data(), submission);
            if (ended.isPresent()) {
                return ended.get();
            }
        }
        return runSideBySide(trials(submission, run)).orElseGet(() -> score.pass(partial));
    }

    private Optional<Verdict> onData(OwnData data, Submission submission) throws IOException {
        try (Duck duck = Duck.connect()) {
            DataTrial trial = new DataTrial(check, submission, duck, data);
            score.warn(trial.warnings());
            Finding finding = trial.run();
            return record(trial.name(), finding);
        } catch (BadDataException | RefusedException e) {
            return Optional.of(new Verdict.Unjudged(String.valueOf(e.getMessage())));
        }
    }

    private List<Trial> trials(Submission submission, Optional<RunMethod> run) {
        List<Trial> trials = new ArrayList<>();
        Optional<RunTrials> ofRun = run.map(method -> new RunTrials(check, terms, submission, method));
        if (submission.pipeline().isEmpty()) {
            trials.addAll(ofRun.orElseThrow().alone());
            score.leaveUntested(List.of(
                    "rows out of order, when answers come out, crashes and empty inputs: they need a pipeline method"));
        } else {
            trials.addAll(new PipelineTrials(
                            check, terms, submission, submission.pipeline().get())
                    .all());
            ofRun.ifPresent(found -> trials.addAll(found.besideAPipeline()));
            if (ofRun.isEmpty() && check.form() == Check.Form.PIPELINE_AND_RUN) {
                score.leaveUntested(List.of("run: there is no such method with the lesson's parameters"));
            }
        }
        if (terms.depth() == Terms.Depth.SEEDED_TRIALS) {
            trials.removeIf(trial -> !trial.seeded() && !trial.name().equals(terms.first()));
        }
        trials.sort(Comparator.comparing(trial -> !trial.name().equals(terms.first())));
        return trials;
    }

    /** Findings are read in the order of the trials, so the failure that is reported is not the winner of a race. */
    private Optional<Verdict> runSideBySide(List<Trial> trials) {
        ExecutorService pool = Executors.newFixedThreadPool(
                SIDE_BY_SIDE,
                new ThreadFactoryBuilder()
                        .setDaemon(true)
                        .setNameFormat("trial-%d")
                        .build());
        try {
            Activity.beginSubmission("playing " + trials.get(0).name());
            List<Future<Finding>> findings = new ArrayList<>();
            for (int i = 0; i < trials.size(); i++) {
                // What failed last is likely to fail again, and says so soonest if it has the machine to itself.
                boolean alone = (i == 0 && trials.get(i).name().equals(terms.first())) || check.takesOneJobAtATime();
                int started = alone ? i + 1 : trials.size();
                trials.subList(findings.size(), started)
                        .forEach(trial -> findings.add(pool.submit(() -> announced(trial))));
                Activity.beginSubmission("playing " + trials.get(i).name());
                Finding finding = await(findings.get(i));
                if (finding instanceof Finding.Flawed) {
                    pool.shutdownNow();
                }
                Optional<Verdict> verdict = record(trials.get(i).name(), finding);
                if (verdict.isPresent()) {
                    return verdict;
                }
            }
            return Optional.empty();
        } finally {
            pool.shutdownNow();
        }
    }

    /** Any trial's failure makes the verdict certain, although an earlier trial's is the one to explain. */
    private Finding announced(Trial trial) {
        Finding finding = trial.body().get();
        if (finding instanceof Finding.Flawed flawed && !failed.getAndSet(true)) {
            interim.accept(Verdict.Fail.in(trial.name(), flawed.atOnce()));
        }
        return finding;
    }

    private Optional<Verdict> record(String trial, Finding finding) {
        if (finding instanceof Finding.Flawed flawed) {
            Verdict certain = score.fail(trial, flawed.atOnce());
            interim.accept(certain);
            return Optional.of(
                    terms.depth() == Terms.Depth.EXPLAINED
                            ? score.fail(trial, flawed.explained().get())
                            : certain);
        }
        score.add(trial, (Finding.Fine) finding);
        return Optional.empty();
    }

    private static Finding await(Future<Finding> finding) {
        try {
            return finding.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted while grading");
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(e.getCause());
            throw new IllegalStateException(e.getCause());
        }
    }

    /** The compiler, DuckDB and the cluster each take a second or more to start, so they start together. */
    private static void warmUp() {
        for (Runnable start :
                List.<Runnable>of(Cluster::shared, () -> Duck.connect().close())) {
            Thread thread = new Thread(start, "warm-up");
            thread.setDaemon(true);
            // Whoever needs it tries again, and reports what went wrong.
            thread.setUncaughtExceptionHandler((starter, thrown) -> {});
            thread.start();
        }
    }
}
