package de.workbook.judge;

import de.workbook.check.Check;
import de.workbook.check.Oracle;
import de.workbook.check.Output;
import de.workbook.job.Blueprint;
import de.workbook.job.Pipeline;
import de.workbook.job.Shape;
import de.workbook.lockstep.Emitted;
import de.workbook.lockstep.Playback;
import de.workbook.lockstep.Trace;
import de.workbook.script.Scenario;
import de.workbook.submission.BadSubmissionException;
import de.workbook.table.Change;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Plays a scenario on a pipeline, in lock-step. */
public record PipelineRig(Check check, Pipeline pipeline) implements Rig {
    @Override
    public Playback play(Scenario scenario) {
        return play(scenario, Set.of());
    }

    public Playback play(Scenario scenario, Set<Playback.Option> options) {
        Playback played = Playback.of(pipeline, scenario, options);
        if (played.facts() == null) {
            return played;
        }
        try {
            Map<String, Binding> bindings = bind(check, played.facts());
            List<Trace.Moment> moments = played.trace().moments().stream()
                    .map(moment -> new Trace.Moment(
                            moment.output().stream()
                                    .map(emitted -> rebind(emitted, bindings))
                                    .toList(),
                            moment.stateBytes()))
                    .toList();
            return new Playback(new Trace(scenario, moments), played.facts(), played.thrown());
        } catch (BadSubmissionException e) {
            return new Playback(new Trace(scenario, List.of()), null, e);
        }
    }

    public static Map<String, Binding> bind(Check check, Blueprint.Facts facts) throws BadSubmissionException {
        Map<String, Binding> bindings = new HashMap<>();
        for (Output output : check.outputs()) {
            var columns = new Oracle(check.inputs(), output.oracle()).columns();
            Shape shape = facts.shapes().get(output.name());
            if (shape == null) {
                throw BadSubmissionException.wrongShape(
                        "The job must have the outputs " + String.join(", ", check.outputNames()) + ".");
            }
            bindings.put(output.name(), Binding.of(output.name(), shape, columns, check.inputs()));
        }
        return bindings;
    }

    private static Emitted rebind(Emitted emitted, Map<String, Binding> bindings) {
        Change change = emitted.change();
        Binding binding = Objects.requireNonNull(bindings.get(emitted.output()));
        return new Emitted(emitted.output(), new Change(change.kind(), binding.apply(change.row())));
    }
}
