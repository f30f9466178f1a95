package de.workbook.verdict;

import de.workbook.check.Output;
import de.workbook.duck.Differ;
import de.workbook.duck.Difference;
import de.workbook.duck.Duck;
import de.workbook.duck.Sql;
import de.workbook.table.Row;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An output beside its oracle.
 *
 * @param keys the columns in which the two rows of a pair always agree
 */
public record Comparison(String output, List<String> keys, Difference difference) implements Serializable {
    /** The last two arguments are queries that give {@code columns} as text. */
    public static Comparison of(Duck duck, Output output, List<String> columns, String expected, String actual) {
        return of(output, differ(duck, output, columns).between(expected, actual));
    }

    public static Comparison of(Output output, Difference difference) {
        List<String> columns = difference.columns();
        return new Comparison(
                output.name(),
                pairing(output, columns).stream().filter(columns::contains).toList(),
                difference);
    }

    public static Differ differ(Duck duck, Output output, List<String> columns) {
        String expressions = pairing(output, columns).stream()
                .map(key -> columns.contains(key) ? Sql.name(key) : key)
                .collect(Collectors.joining(", "));
        return new Differ(duck, columns, expressions);
    }

    private static List<String> pairing(Output output, List<String> columns) {
        return output.pairing().isEmpty() ? columns.subList(0, 1) : output.pairing();
    }

    public static Comparison of(Output output, List<String> columns, List<Row> expected, List<Row> actual) {
        try (Duck duck = Duck.connect()) {
            return of(duck, output, columns, Sql.values(columns, expected), Sql.values(columns, actual));
        }
    }
}
