package de.workbook.tracing;

import de.workbook.check.Check;
import de.workbook.check.CheckSource;
import de.workbook.check.Scenarios;
import de.workbook.check.Terms;
import de.workbook.cluster.Cluster;
import de.workbook.cluster.JobFailedException;
import de.workbook.diagnosis.Explainer;
import de.workbook.grading.Grader;
import de.workbook.home.Activity;
import de.workbook.home.RefusedException;
import de.workbook.job.Pipeline;
import de.workbook.judge.Judge;
import de.workbook.judge.PipelineRig;
import de.workbook.lockstep.Playback;
import de.workbook.lockstep.Player;
import de.workbook.script.Scenario;
import de.workbook.script.Step;
import de.workbook.submission.BadSubmissionException;
import de.workbook.submission.Submission;
import de.workbook.table.Shown;
import de.workbook.verdict.Counterexample;
import de.workbook.verdict.Failure;
import de.workbook.verdict.Verdict;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Plays one scenario on a submission for a person to look at. */
public record Tracer(CheckSource source, File submission) implements Serializable {

    /** Which scenario to play. */
    public sealed interface Choice extends Serializable {}

    /** By its number in the check's list, or by a part of its title. */
    public record Titled(String typed) implements Choice {}

    /**
     * The counterexample that the check finds under this seed, or else a random scenario.
     *
     * @param first the trial that the check starts with
     */
    public record Seeded(long seed, @Nullable String first) implements Choice {}

    public Traced trace(Choice choice) {
        Activity.begin(Verdict.READING);
        try {
            Check check = source.load();
            try (Submission opened = check.open(submission.toPath())) {
                return choice instanceof Seeded seeded
                        ? seeded(check, opened, seeded)
                        : titled(check, opened, ((Titled) choice).typed());
            }
        } catch (IOException | RefusedException e) {
            return new Traced.NotPlayed(new Verdict.Unjudged(String.valueOf(e.getMessage())));
        } catch (BadSubmissionException e) {
            return notPlayed(Failure.of(e));
        }
    }

    /**
     * Plays a scenario up to the end of its input, where the watermarks still say something, and keeps the job running
     * until this thread is interrupted.
     */
    public void keepUp(Scenario scenario, Consumer<URI> onceUp) throws IOException, BadSubmissionException {
        Activity.beginSubmission("starting the job for Flink's web UI");
        // The web UI counts records only between chains.
        Configuration unchained = new Configuration().set(PipelineOptions.OPERATOR_CHAINING, false);
        try (Submission opened = source.load().open(submission.toPath());
                Player player = new Player(pipeline(opened), scenario, unchained)) {
            for (Step step : scenario.steps().subList(0, scenario.steps().size() - 1)) {
                player.play(step);
            }
            show(onceUp);
        } catch (JobFailedException failed) {
            // The web UI lists a failed job too, with its exception.
            show(onceUp);
        }
    }

    private static void show(Consumer<URI> onceUp) {
        Activity.begin("keeping the job up");
        onceUp.accept(Cluster.shared().webUi());
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException quit) {
            Thread.currentThread().interrupt();
        }
    }

    private static Traced titled(Check check, Submission opened, String typed) throws BadSubmissionException {
        List<Scenario> all = listed(check);
        List<Scenario> fitting = IntStream.range(0, all.size())
                .filter(i -> typed.matches("\\d+")
                        ? typed.equals(String.valueOf(i + 1))
                        : Strings.CI.contains(all.get(i).name(), typed))
                .mapToObj(all::get)
                .toList();
        if (fitting.size() != 1) {
            throw new RefusedException(IntStream.range(0, all.size())
                    .mapToObj(i -> "%3d  %s".formatted(i + 1, all.get(i).name()))
                    .collect(Collectors.joining(
                            "\n",
                            "%s %s. Give a number, or a part of one title:\n"
                                    .formatted(
                                            fitting.isEmpty() ? "No scenario matches" : "Several scenarios match",
                                            Shown.value(typed)),
                            "")));
        }
        Scenario chosen = fitting.get(0);
        return play(check, opened, chosen, "Scenario %d of %d.".formatted(all.indexOf(chosen) + 1, all.size()), null);
    }

    private static List<Scenario> listed(Check check) {
        Scenarios scenarios = new Scenarios(check, Terms.of(Terms.USUAL_SEED, Terms.Rigour.LENIENT));
        List<Scenario> all = new ArrayList<>(List.of(scenarios.sample()));
        all.addAll(scenarios.named());
        all.add(scenarios.everyValue());
        return all;
    }

    private static Traced seeded(Check check, Submission opened, Seeded choice)
            throws IOException, BadSubmissionException {
        Terms terms = Terms.of(choice.seed(), Terms.Rigour.NEEDS_PIPELINE).startingWith(choice.first());
        Verdict verdict = Grader.grade(check, opened, terms);
        String outcome = "passes";
        if (verdict instanceof Verdict.Fail fail) {
            Counterexample example = fail.failure().counterexample();
            if (example != null && !example.throughRun()) {
                String origin = "The smallest input that fails under seed " + choice.seed() + ".";
                return play(check, opened, example.trace().scenario(), origin, fail.failure());
            }
            outcome = "fails in \"" + fail.trial() + "\", which has no steps to draw";
        }
        String origin = "A random scenario of seed " + choice.seed() + ". The check " + outcome + ".";
        return play(check, opened, new Scenarios(check, terms).random().get(0), origin, null);
    }

    /** {@code known} is the failure that the check has found in this scenario, with its diagnosis. */
    private static Traced play(
            Check check, Submission opened, Scenario scenario, String origin, @Nullable Failure known)
            throws BadSubmissionException {
        Activity.beginSubmission("playing " + scenario.name());
        PipelineRig rig = new PipelineRig(check, pipeline(opened));
        Judge judge = new Judge(check, rig, true);
        Playback playback = rig.play(scenario, Set.of(Playback.Option.MEASURE_STATE));
        Scenarios scenarios = new Scenarios(check, Terms.of(Terms.USUAL_SEED, Terms.Rigour.LENIENT));
        Failure failure = known != null
                ? known
                : new Explainer(judge, opened, scenarios)
                        .explainUnshrunk(playback)
                        .orElse(null);
        if (playback.facts() == null) {
            return notPlayed(Objects.requireNonNull(failure));
        }
        List<MarkedOutput> outputs = check.outputs().stream()
                .map(output -> MarkedOutput.of(judge, playback.trace(), output))
                .toList();
        return new Traced.Played(playback.trace(), origin, outputs, failure);
    }

    private static Pipeline pipeline(Submission opened) throws BadSubmissionException {
        return opened.pipeline()
                .orElseThrow(() -> BadSubmissionException.wrongShape(
                        "There is no static method named pipeline. Only through it can a job be played step by step."));
    }

    private static Traced notPlayed(Failure failure) {
        return new Traced.NotPlayed(Verdict.Fail.in(Verdict.READING, failure));
    }
}
