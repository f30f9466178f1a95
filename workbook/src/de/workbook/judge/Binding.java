package de.workbook.judge;

import de.workbook.job.Shape;
import de.workbook.script.Inputs;
import de.workbook.submission.BadSubmissionException;
import de.workbook.table.Column;
import de.workbook.table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which of a job's columns stands for each of its oracle's: a record's by name, a query's by position.
 *
 * @param positions for each column of the oracle, its place in the job's rows
 */
public record Binding(List<Integer> positions) {
    /** A record may hold an id or a key of the {@code inputs} as text, whatever the oracle makes of it. */
    static Binding of(String output, Shape actual, List<Shape.Part> expected, Inputs inputs)
            throws BadSubmissionException {
        List<String> names = expected.stream().map(Shape.Part::name).toList();
        List<Integer> positions = new ArrayList<>();
        for (String name : names) {
            positions.add(actual.byName() ? find(name, actual.names()) : positions.size());
        }
        if (actual.parts().size() != names.size() || positions.contains(-1)) {
            throw BadSubmissionException.wrongShape("%s must have the columns (%s), and has (%s)."
                    .formatted(output, String.join(", ", names), String.join(", ", actual.names())));
        }
        for (int i = 0; i < names.size(); i++) {
            Shape.Part given = actual.parts().get(positions.get(i));
            boolean mayBeText = actual.byName()
                    && inputs.schemas().stream()
                            .flatMap(input -> input.columns().stream())
                            .anyMatch(column -> column.names() && Column.sameName(column.name(), given.name()));
            if (given.isText() != expected.get(i).isText() && !(given.isText() && mayBeText)) {
                throw BadSubmissionException.wrongShape("In %s, column %d must be %s, which is %s. Yours, %s, is %s."
                        .formatted(output, i + 1, names.get(i), sort(expected.get(i)), given.name(), sort(given)));
            }
        }
        return new Binding(positions);
    }

    Row apply(Row row) {
        return new Row(positions.stream().map(row::get).toList());
    }

    private static int find(String name, List<String> among) {
        return IntStream.range(0, among.size())
                .filter(i -> Column.sameName(name, among.get(i)))
                .findFirst()
                .orElse(-1);
    }

    private static String sort(Shape.Part column) {
        return column.isText() ? "text" : "not text";
    }
}
