package de.workbook.grading;

import com.google.common.base.Suppliers;
import de.workbook.check.Check;
import de.workbook.check.Diagnosis;
import de.workbook.check.Output;
import de.workbook.check.Property;
import de.workbook.check.Scenarios;
import de.workbook.check.Terms;
import de.workbook.diagnosis.Explainer;
import de.workbook.diagnosis.Production;
import de.workbook.job.Pipeline;
import de.workbook.judge.Judge;
import de.workbook.judge.PipelineRig;
import de.workbook.lockstep.Playback;
import de.workbook.lockstep.Trace;
import de.workbook.script.Scenario;
import de.workbook.submission.Submission;
import de.workbook.table.Change;
import de.workbook.verdict.Counterexample;
import de.workbook.verdict.Failure;
import de.workbook.verdict.Finding;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The trials of a pipeline, the simplest first. */
final class PipelineTrials {
    static final Diagnosis NO_SIDE_OUTPUT = new Diagnosis("no-side-output", """
            The lesson asks for a side output. Two filters look at each row twice, and a row is lost or doubled as \
            soon as their conditions drift apart. One function that calls ctx.output(tag, row) decides once.""");

    private final Check check;
    private final Terms terms;
    private final Scenarios scenarios;
    private final PipelineRig rig;
    private final Judge judge;
    private final Explainer explainer;

    PipelineTrials(Check check, Terms terms, Submission submission, Pipeline pipeline) {
        this.check = check;
        this.terms = terms;
        this.scenarios = new Scenarios(check, terms);
        this.rig = new PipelineRig(check, pipeline);
        this.judge = new Judge(check, rig, terms.tests(Property.ON_TIME));
        this.explainer = new Explainer(judge, submission, scenarios);
    }

    List<Trial> all() {
        List<Trial> trials = new ArrayList<>();
        trials.add(new Trial(Scenarios.SAMPLE, this::sample));
        scenarios.named().forEach(scenario -> trials.add(plain(scenario.name(), scenario)));
        Scenario everyValue = scenarios.everyValue();
        Supplier<Playback> onEveryValue = Suppliers.memoize(() -> rig.play(everyValue));
        trials.add(new Trial(everyValue.name(), () -> examine(onEveryValue.get())));
        if (terms.tests(Property.VALUES)) {
            trials.add(plain(scenarios.noRows().name(), scenarios.noRows()));
        }
        String random = Scenarios.RANDOM_ONES + " random scenarios" + (scenarios.haveCrashes() ? " with crashes" : "")
                + ", from seed " + terms.seed();
        scenarios
                .random()
                .forEach(scenario -> trials.add(plain(random, scenario).asSeeded()));
        Scenario longRun = scenarios.longRun();
        trials.add(new Trial(longRun.name(), () -> longRun(longRun)).asSeeded());
        for (Output output : check.outputs()) {
            if (output.isSideOutput() && terms.tests(Property.FLINK_JOB)) {
                trials.add(
                        new Trial(output.name() + " as a side output", () -> sideOutput(output, onEveryValue.get())));
            }
        }
        return trials;
    }

    private Trial plain(String name, Scenario scenario) {
        return new Trial(name, () -> examine(rig.play(scenario)));
    }

    private Finding examine(Playback playback) {
        return explainer.examine(playback).orElse(Finding.Fine.PLAINLY);
    }

    private Finding sample() {
        Playback playback = rig.play(scenarios.sample());
        Trace trace = playback.trace();
        return explainer
                .examine(playback)
                .or(() -> withoutUpdates(trace))
                .orElseGet(() -> new Finding.Fine(
                        check.outputs().stream()
                                .map(output -> judge.compare(trace, output))
                                .toList(),
                        List.of(),
                        List.of()));
    }

    private Optional<Finding> withoutUpdates(Trace trace) {
        return check.outputs().stream()
                .filter(output -> output.changes() == Output.Changes.UPDATES)
                .filter(output -> !trace.changes(output.name()).stream()
                        .map(Change::kind)
                        .toList()
                        .containsAll(List.of(Change.Kind.UPDATE_BEFORE, Change.Kind.UPDATE_AFTER)))
                .findFirst()
                .map(output -> Finding.Flawed.of(Failure.of(
                                Failure.Kind.WRONG_CHANGELOG,
                                output.name() + " must update its rows with -U and +U, and it does not.")
                        .showing(
                                new Counterexample(
                                        trace,
                                        trace.scenario().events(),
                                        false,
                                        check.outputs().size() > 1),
                                List.of())));
    }

    /** One play serves three ends: more rows than any other scenario, the state's growth, and Kryo. */
    private Finding longRun(Scenario scenario) {
        Playback playback = rig.play(scenario, EnumSet.allOf(Playback.Option.class));
        Optional<Diagnosis> kryo = Production.kryo(playback);
        if (playback.thrown() != null) {
            playback = rig.play(scenario, Set.of(Playback.Option.MEASURE_STATE));
        }
        Optional<Finding> flaw = explainer.examine(playback);
        if (flaw.isPresent()) {
            return flaw.get();
        }
        Optional<Diagnosis> growth =
                Production.growth(playback.trace()).filter(grows -> check.growth() != Check.Growth.EXPECTED);
        if (growth.isPresent() && check.growth() == Check.Growth.A_FAILURE) {
            return Finding.Flawed.inDesign(growth.get());
        }
        List<Diagnosis> notes = new ArrayList<>();
        growth.ifPresent(notes::add);
        kryo.ifPresent(notes::add);
        return terms.rigour() == Terms.Rigour.STRICT && !notes.isEmpty()
                ? Finding.Flawed.inDesign(notes.get(0))
                : new Finding.Fine(List.of(), notes, List.of());
    }

    private Finding sideOutput(Output output, Playback playback) {
        return explainer
                .examine(playback)
                .orElseGet(() ->
                        Objects.requireNonNull(playback.facts()).sideOutputs().contains(output.name())
                                ? Finding.Fine.PLAINLY
                                : Finding.Flawed.inDesign(NO_SIDE_OUTPUT));
    }
}
