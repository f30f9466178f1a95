package de.workbook.diagnosis;

import de.workbook.check.Output;
import de.workbook.check.Scenarios;
import de.workbook.home.Activity;
import de.workbook.judge.Fault;
import de.workbook.judge.Judge;
import de.workbook.judge.PipelineRig;
import de.workbook.judge.RunRig;
import de.workbook.lockstep.Playback;
import de.workbook.lockstep.Trace;
import de.workbook.script.Scenario;
import de.workbook.script.Shrinker;
import de.workbook.script.Step;
import de.workbook.submission.Submission;
import de.workbook.table.Shown;
import de.workbook.verdict.Comparison;
import de.workbook.verdict.Counterexample;
import de.workbook.verdict.Failure;
import de.workbook.verdict.Finding;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** Turns a fault into a failure that a learner can read: the smallest scenario that has it, and the mistake. */
public record Explainer(Judge judge, Submission submission, Scenarios scenarios) {
    /** Counted in plays and not in seconds, so that a busy machine shows the same counterexample. */
    private static final int MOST_PLAYS = 150;

    private record Evidence(Playback playback, Fault fault) {
        Scenario scenario() {
            return playback.trace().scenario();
        }
    }

    /** A finding if the playback has a fault. */
    public Optional<Finding> examine(Playback playback) {
        return judge.fault(playback).map(fault -> flaw(new Evidence(playback, fault)));
    }

    /** For a scenario that is shown as it is, so that the steps which a diagnosis names are its own. */
    public Optional<Failure> explainUnshrunk(Playback playback) {
        return judge.fault(playback)
                .map(fault -> new Evidence(playback, fault))
                .map(found -> found.fault() instanceof Fault.Threw
                        ? ((Finding.Flawed) flaw(found)).atOnce()
                        : explain(found, found));
    }

    private Finding flaw(Evidence found) {
        if (found.fault() instanceof Fault.Threw threw) {
            Thrown thrown = new Thrown(threw.thrown());
            boolean neverStarted =
                    judge.rig() instanceof PipelineRig && found.playback().facts() == null;
            if (neverStarted || thrown.refusal().isPresent() || thrown.misuse().isPresent()) {
                return Finding.Flawed.of(thrown.failure(submission, "before it was running"));
            }
        }
        return new Finding.Flawed(describe(found), () -> explain(found, shrink(found)));
    }

    private Failure explain(Evidence found, Evidence smallest) {
        Trace trace = smallest.playback().trace();
        List<Comparison> tables = smallest.fault() instanceof Fault.WrongRows
                ? judge.check().outputs().stream()
                        .filter(output -> !judge.agrees(trace, output, output.oracle()))
                        .map(output -> judge.compare(trace, output))
                        .toList()
                : List.of();
        var example = new Counterexample(
                trace,
                found.scenario().events(),
                judge.rig() instanceof RunRig,
                judge.check().outputs().size() > 1);
        Failure failure = describe(smallest).showing(example, tables);
        return failure.diagnosis() != null
                ? failure
                : failure.because(new Diagnoser(judge, scenarios, smallest.playback())
                        .diagnose(smallest.fault(), tables)
                        .orElse(null));
    }

    private Evidence shrink(Evidence found) {
        Activity.beginSubmission("looking for the smallest input that fails");
        var smallest = new AtomicReference<>(found);
        var plays = new AtomicInteger();
        Shrinker.shrink(found.scenario(), candidate -> {
            if (plays.incrementAndGet() > MOST_PLAYS) {
                return false;
            }
            Playback playback = judge.rig().play(candidate);
            Optional<Fault> same = judge.fault(playback).filter(found.fault().getClass()::isInstance);
            same.ifPresent(fault -> smallest.set(new Evidence(playback, fault)));
            return same.isPresent();
        });
        return smallest.get();
    }

    private Failure describe(Evidence evidence) {
        Fault fault = evidence.fault();
        if (fault instanceof Fault.Threw threw) {
            return new Thrown(threw.thrown())
                    .failure(submission, when(evidence.playback().trace()));
        }
        if (fault instanceof Fault.Retracted retracted) {
            return Failure.of(
                    Failure.Kind.WRONG_CHANGELOG,
                    "%s must be append-only, and it emitted %s %s."
                            .formatted(
                                    retracted.output().name(),
                                    retracted.change().kind().symbol(),
                                    Shown.row(retracted.change().row())));
        }
        if (fault instanceof Fault.Stray stray) {
            return Failure.of(
                    Failure.Kind.WRONG_CHANGELOG,
                    "%s took back a row that it had not emitted: %s."
                            .formatted(
                                    stray.output().name(),
                                    Shown.row(stray.change().row())));
        }
        if (fault instanceof Fault.Overdue overdue) {
            return Failure.of(
                    Failure.Kind.OVERDUE,
                    "The row %s of %s was due at step %d, and was not out yet."
                            .formatted(
                                    Shown.row(overdue.row().row()),
                                    overdue.output().name(),
                                    overdue.step()));
        }
        return wrongRows(((Fault.WrongRows) fault).output());
    }

    public static Failure wrongRows(Output output) {
        return Failure.of(
                Failure.Kind.WRONG_ROWS, "The rows of " + output.name() + " are not those that DuckDB gives.");
    }

    private String when(Trace trace) {
        if (judge.rig() instanceof RunRig) {
            return "in run";
        }
        int done = trace.moments().size();
        return trace.scenario().steps().get(done) instanceof Step.Send send
                        && send.rows().size() == 1
                ? "at step %d, on the row %s of %s"
                        .formatted(done + 1, Shown.row(send.rows().get(0)), send.input())
                : "at step " + (done + 1);
    }
}
