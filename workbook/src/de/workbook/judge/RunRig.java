package de.workbook.judge;

import de.workbook.check.Check;
import de.workbook.check.Oracle;
import de.workbook.check.Output;
import de.workbook.cluster.JobClasses;
import de.workbook.cluster.JobFailedException;
import de.workbook.lockstep.Emitted;
import de.workbook.lockstep.Playback;
import de.workbook.lockstep.Trace;
import de.workbook.probe.Probe;
import de.workbook.script.Scenario;
import de.workbook.script.Tidy;
import de.workbook.submission.BadSubmissionException;
import de.workbook.submission.RunMethod;
import de.workbook.table.Change;
import de.workbook.table.Row;
import de.workbook.table.Schema;
import de.workbook.table.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Hands a scenario's tables to {@code run}, as lists that are sorted by time and never empty. */
public record RunRig(Check check, RunMethod method, Probe.Mode mode) implements Rig {
    @Override
    public Playback play(Scenario scenario) {
        return play(scenario, new Probe(mode));
    }

    public Playback play(Scenario scenario, Probe probe) {
        var moments = new ArrayList<>(Collections.nCopies(scenario.steps().size() - 1, new Trace.Moment(List.of(), 0)));
        try {
            List<Emitted> output = new ArrayList<>();
            call(probe, table -> Tidy.sorted(table, scenario.rows(table.name())))
                    .forEach((name, rows) -> rows.forEach(row -> output.add(new Emitted(name, Change.insert(row)))));
            output.sort((one, other) -> one.toString().compareTo(other.toString()));
            moments.add(new Trace.Moment(output, 0));
            return new Playback(new Trace(scenario, moments), null, null);
        } catch (JobFailedException e) {
            return new Playback(new Trace(scenario, moments), null, e.getCause());
        }
    }

    /** The rows of each output. With no facts to hand over, there is no call and there are none. */
    public Map<String, List<Row>> call(Probe probe, Function<Schema, List<Row>> tables) throws JobFailedException {
        if (check.inputs().schemas().stream()
                .anyMatch(table -> table.kind() == Schema.Kind.EVENTS
                        && tables.apply(table).isEmpty())) {
            return Map.of();
        }
        JobClasses classes = method.load();
        return probe.call(
                classes, () -> ofRightWidth(method.call(classes, table -> padded(table, tables.apply(table)))));
    }

    /** The rig that reads the sources in the opposite order. */
    public RunRig reversed() {
        boolean forwards = mode == Probe.Mode.FIRST_SOURCE_FIRST;
        return new RunRig(check, method, forwards ? Probe.Mode.LAST_SOURCE_FIRST : Probe.Mode.FIRST_SOURCE_FIRST);
    }

    @Override
    public Row spell(Row expected) {
        return Row.of(expected.cells().stream()
                .map(cell -> Objects.requireNonNullElse(cell, RunMethod.NULL))
                .toArray());
    }

    /** Flink's {@code fromData} throws on an empty list, so such a table gets one row that matches nothing. */
    private static List<Row> padded(Schema table, List<Row> rows) {
        return rows.isEmpty()
                ? List.of(Row.of(table.columns().stream()
                        .map(column -> column.type() == Type.TEXT ? "(unused)" : "1")
                        .toArray()))
                : rows;
    }

    private Map<String, List<Row>> ofRightWidth(Map<String, List<Row>> outputs) throws BadSubmissionException {
        for (Output output : check.outputs()) {
            List<String> columns = new Oracle(check.inputs(), output.oracle()).columnNames();
            for (Row row : outputs.getOrDefault(output.name(), List.of())) {
                if (row.size() != columns.size()) {
                    throw BadSubmissionException.wrongShape(
                            "Each row that run gives must hold %s, and one holds %s.".formatted(columns, row.cells()));
                }
            }
        }
        return outputs;
    }
}
