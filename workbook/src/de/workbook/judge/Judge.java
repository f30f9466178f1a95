package de.workbook.judge;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import de.workbook.check.Check;
import de.workbook.check.Oracle;
import de.workbook.check.Output;
import de.workbook.lockstep.Playback;
import de.workbook.lockstep.Trace;
import de.workbook.script.Scenario;
import de.workbook.script.Watermarks;
import de.workbook.table.Change;
import de.workbook.table.Folded;
import de.workbook.table.Row;
import de.workbook.verdict.Comparison;
import java.util.List;
import java.util.Optional;

/** Holds what a job did against the oracles. */
public record Judge(Check check, Rig rig, boolean gradesTiming) {
    public boolean passes(Scenario scenario) {
        return fault(rig.play(scenario)).isEmpty();
    }

    public Optional<Fault> fault(Playback playback) {
        if (playback.thrown() != null) {
            return Optional.of(new Fault.Threw(playback.thrown()));
        }
        Trace trace = playback.trace();
        return check.outputs().stream()
                .flatMap(output -> inRows(output, trace).stream())
                .findFirst()
                .or(() -> check.outputs().stream()
                        .filter(output -> gradesTiming)
                        .flatMap(output -> inTiming(output, trace).stream())
                        .findFirst());
    }

    /** Whether an output's changelog adds up to the rows of {@code oracle}, which need not be its own. */
    public boolean agrees(Trace trace, Output output, String oracle) {
        return HashMultiset.create(actual(trace, output)).equals(HashMultiset.create(rows(trace.scenario(), oracle)));
    }

    public List<Oracle.Expected> expected(Scenario scenario, String oracle) {
        return new Oracle(check.inputs(), oracle)
                .over(scenario).stream()
                        .map(right -> new Oracle.Expected(rig.spell(right.row()), right.due(), right.dueStep()))
                        .toList();
    }

    public List<Row> rows(Scenario scenario, String oracle) {
        return expected(scenario, oracle).stream().map(Oracle.Expected::row).toList();
    }

    public Comparison compare(Trace trace, Output output) {
        List<String> columns = new Oracle(check.inputs(), output.oracle()).columnNames();
        return Comparison.of(output, columns, rows(trace.scenario(), output.oracle()), actual(trace, output));
    }

    public static List<Row> actual(Trace trace, Output output) {
        return Folded.of(trace.changes(output.name())).rows();
    }

    private Optional<Fault> inRows(Output output, Trace trace) {
        List<Change> changes = trace.changes(output.name());
        return changes.stream()
                .filter(change -> output.changes() == Output.Changes.APPEND_ONLY && change.kind() != Change.Kind.INSERT)
                .findFirst()
                .<Fault>map(change -> new Fault.Retracted(output, change))
                .or(() -> Folded.of(changes).strays().stream().findFirst().map(stray -> new Fault.Stray(output, stray)))
                .or(() -> agrees(trace, output, output.oracle())
                        ? Optional.empty()
                        : Optional.of(new Fault.WrongRows(output)));
    }

    private Optional<Fault> inTiming(Output output, Trace trace) {
        List<Oracle.Expected> expected = expected(trace.scenario(), output.oracle());
        List<Watermarks> watermarks = trace.scenario().watermarks();
        for (int step = 1; step < watermarks.size(); step++) {
            Multiset<Row> out = HashMultiset.create(
                    Folded.of(trace.changes(output.name(), step)).rows());
            for (Oracle.Expected row : expected) {
                if (row.isDue(step, watermarks.get(step - 1)) && !out.remove(row.row())) {
                    return Optional.of(new Fault.Overdue(output, row, step));
                }
            }
        }
        return Optional.empty();
    }
}
