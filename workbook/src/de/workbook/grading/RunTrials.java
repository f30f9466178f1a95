package de.workbook.grading;

import de.workbook.check.Check;
import de.workbook.check.Diagnosis;
import de.workbook.check.Output;
import de.workbook.check.Property;
import de.workbook.check.Scenarios;
import de.workbook.check.Terms;
import de.workbook.diagnosis.Explainer;
import de.workbook.diagnosis.Strategies;
import de.workbook.judge.Judge;
import de.workbook.judge.RunRig;
import de.workbook.lockstep.Playback;
import de.workbook.probe.Observation;
import de.workbook.probe.Probe;
import de.workbook.script.Scenario;
import de.workbook.script.Tidy;
import de.workbook.submission.RunMethod;
import de.workbook.submission.Submission;
import de.workbook.verdict.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The trials of a {@code run} method, which starts its own job. */
final class RunTrials {
    private static final Diagnosis NOT_FLINK = new Diagnosis("not-a-flink-job", """
            run works its answer out in plain Java. The rows must go into a Flink job as they are, and the answer \
            must be what comes out of it.""");

    private final Check check;
    private final Terms terms;
    private final Submission submission;
    private final Scenarios scenarios;
    private final RunRig forwards;
    private final RunRig backwards;

    RunTrials(Check check, Terms terms, Submission submission, RunMethod method) {
        this.check = check;
        this.terms = terms;
        this.submission = submission;
        this.scenarios = new Scenarios(check, terms);
        // Reference data follows the facts among the parameters, so backwards is the kind order.
        this.backwards = new RunRig(check, method, Probe.Mode.LAST_SOURCE_FIRST);
        this.forwards = terms.tests(Property.ARRIVAL) ? backwards.reversed() : backwards;
    }

    /** Beside a pipeline, which the scenarios test in full, what is left is the code around it. */
    List<Trial> besideAPipeline() {
        String name = "run, as a job of its own";
        List<Trial> trials = new ArrayList<>();
        trials.add(plain(name, backwards, scenarios.everyValue()));
        trials.addAll(ofTheJob(name));
        return trials;
    }

    /** With no pipeline, {@code run} gets the rows of every scenario. */
    List<Trial> alone() {
        List<Trial> trials = new ArrayList<>();
        trials.add(new Trial(Scenarios.SAMPLE, this::sample));
        for (Scenario scenario : scenarios.named()) {
            trials.add(plain("the rows of each named scenario", backwards, scenario));
        }
        Scenario everyValue = scenarios.everyValue();
        trials.add(plain(everyValue.name(), forwards, everyValue));
        trials.add(plain(everyValue.name(), backwards, everyValue));
        String random = "random rows, from seed " + terms.seed();
        scenarios
                .random()
                .forEach(scenario ->
                        trials.add(plain(random, backwards, scenario).asSeeded()));
        trials.addAll(ofTheJob("the job that run starts"));
        return trials;
    }

    private List<Trial> ofTheJob(String name) {
        Trial watched = new Trial(name, this::watched).asSeeded();
        return terms.tests(Property.FLINK_JOB) ? List.of(watched, new Trial(name, this::starved)) : List.of(watched);
    }

    private Trial plain(String name, RunRig rig, Scenario scenario) {
        return new Trial(
                name, () -> examine(rig, rig.play(Tidy.rowsOf(scenario))).orElse(Finding.Fine.PLAINLY));
    }

    private Optional<Finding> examine(RunRig rig, Playback playback) {
        return new Explainer(new Judge(check, rig, false), submission, scenarios).examine(playback);
    }

    private Finding sample() {
        Playback playback = forwards.play(Tidy.rowsOf(scenarios.sample()));
        Judge judge = new Judge(check, forwards, false);
        return examine(forwards, playback)
                .orElseGet(() -> new Finding.Fine(
                        check.outputs().stream()
                                .map(output -> judge.compare(playback.trace(), output))
                                .toList(),
                        List.of(),
                        List.of()));
    }

    private Finding watched() {
        Scenario scenario = Tidy.inBulk(scenarios.longRun());
        Probe probe = new Probe(forwards.mode());
        Optional<Finding> flaw = examine(forwards, forwards.play(scenario, probe));
        if (flaw.isPresent() || !terms.tests(Property.FLINK_JOB)) {
            return flaw.orElse(Finding.Fine.PLAINLY);
        }
        Observation jobs = probe.observation();
        if (!jobs.startedAJob() || jobs.onlyPassedRowsThrough()) {
            return Finding.Flawed.inDesign(NOT_FLINK);
        }
        if (check.outputs().stream().anyMatch(Output::isSideOutput) && !jobs.usesSideOutput()) {
            return Finding.Flawed.inDesign(PipelineTrials.NO_SIDE_OUTPUT);
        }
        return Strategies.judge(scenario, jobs);
    }

    /** If an output is still right when the job's sources emit nothing, it does not come from the job. */
    private Finding starved() {
        RunRig rig = new RunRig(check, forwards.method(), Probe.Mode.STARVED);
        Judge judge = new Judge(check, rig, false);
        Playback playback = rig.play(scenarios.everyValue());
        boolean unaffected = playback.thrown() == null
                && check.outputs().stream()
                        .anyMatch(output ->
                                !playback.trace().changes(output.name()).isEmpty()
                                        && judge.agrees(playback.trace(), output, output.oracle()));
        return unaffected ? Finding.Flawed.inDesign(NOT_FLINK) : Finding.Fine.PLAINLY;
    }
}
