package de.workbook.diagnosis;

import de.workbook.check.Diagnosis;
import de.workbook.check.Output;
import de.workbook.judge.Judge;
import de.workbook.lockstep.Playback;
import de.workbook.lockstep.Trace;
import de.workbook.script.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the one declared mistake whose wrong oracle gives what the job gave, in the failing trace and on every value.
 * If several do, the named scenarios decide between them.
 */
record MistakeFinder(Judge judge, Trace failing, Supplier<Playback> onEveryValue, List<Scenario> named) {
    private record Suspect(Diagnosis diagnosis, UnaryOperator<String> edit) {}

    Optional<Diagnosis> find() {
        List<Suspect> suspects = judge.check().mistakes().stream()
                .flatMap(mistake -> mistake.variants().map(edit -> new Suspect(mistake.diagnosis(), edit)))
                .filter(suspect -> explains(suspect)
                        && fits(suspect, failing)
                        && fits(suspect, onEveryValue.get().trace()))
                .toList();
        // One that accounts for every output goes before one that accounts for some.
        List<Suspect> whole = suspects.stream().filter(this::accountsForAll).toList();
        List<Suspect> left = whole.isEmpty() ? suspects : whole;
        for (Scenario scenario : named) {
            if (diagnoses(left).size() > 1) {
                Trace played = judge.rig().play(scenario).trace();
                left = left.stream().filter(suspect -> fits(suspect, played)).toList();
            }
        }
        return diagnoses(left).size() == 1 ? Optional.of(left.get(0).diagnosis()) : Optional.empty();
    }

    private static Set<Diagnosis> diagnoses(List<Suspect> suspects) {
        return suspects.stream().map(Suspect::diagnosis).collect(Collectors.toSet());
    }

    /** Whether the mistake is in an output that is wrong. */
    private boolean explains(Suspect suspect) {
        return edited(suspect).anyMatch(output -> !judge.agrees(failing, output, output.oracle()));
    }

    /** Outputs that the mistake leaves alone may be wrong in other ways. */
    private boolean fits(Suspect suspect, Trace played) {
        return played.isComplete()
                && edited(suspect)
                        .allMatch(output ->
                                judge.agrees(played, output, suspect.edit().apply(output.oracle())));
    }

    private boolean accountsForAll(Suspect suspect) {
        return judge.check().outputs().stream()
                .allMatch(output -> judge.agrees(failing, output, suspect.edit().apply(output.oracle())));
    }

    private Stream<Output> edited(Suspect suspect) {
        return judge.check().outputs().stream()
                .filter(output -> !suspect.edit().apply(output.oracle()).equals(output.oracle()));
    }
}
