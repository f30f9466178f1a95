package de.workbook.engines;

import de.workbook.duck.Differ;
import de.workbook.duck.Duck;
import de.workbook.duck.Sql;
import de.workbook.verdict.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares the two engines' results as multisets, column by position and by value, whatever the types. */
public final class Results {
    /** A sum of doubles depends on the order of its terms, so the engines may differ in the last digits. */
    public static final double DOUBLE_TOLERANCE = 1e-9;

    public static final double FLOAT_TOLERANCE = 1e-5;

    /** A sum that should be zero has no size to be relative to. */
    public static final double ABSOLUTE_TOLERANCE = 1e-12;

    private final Relation batch;
    private final Relation stream;

    private Results(Relation batch, Relation stream) {
        this.batch = batch;
        this.stream = stream;
    }

    /** {@code key} has the positions of the columns by which rows are shown side by side; if none, it is the first. */
    public static Comparison compare(Duck duck, Relation batch, Relation stream, List<Integer> key) {
        List<Field> one = batch.fields();
        List<Field> other = stream.fields();
        // A column that only one side has shows as a difference in every row.
        List<String> columns = new ArrayList<>(batch.columns());
        IntStream.range(one.size(), other.size()).forEach(i -> columns.add("column " + (i + 1)));
        List<String> keys =
                (key.isEmpty() ? List.of(0) : key).stream().map(columns::get).toList();
        String pairBy = keys.stream().map(Sql::name).collect(Collectors.joining(", "));
        boolean keyed = keys.size() < columns.size();
        Results results = new Results(batch, stream);
        String expected = results.texts(batch, columns);
        String actual = results.snapped(results.texts(stream, columns), expected, columns);
        return new Comparison(
                batch.name(),
                keyed ? keys : List.of(),
                new Differ(duck, columns, keyed ? pairBy : "''").between(expected, actual));
    }

    /** How many values either side has in a column that the other lacks there. It shrinks as causes are removed. */
    public static long valuesApart(Duck duck, Relation batch, Relation stream) {
        Results results = new Results(batch, stream);
        return duck.number("""
            SELECT coalesce(sum(abs(n)), 0) FROM (
                SELECT sum(sign) AS n FROM (%s UNION ALL %s) GROUP BY position, cell)
            """.formatted(results.cells(batch, 1), results.cells(stream, -1)));
    }

    private String cells(Relation side, int sign) {
        int width = side.fields().size();
        String texts = IntStream.range(0, width)
                .mapToObj(i -> isFloating(i) ? "printf('%.8e', #" + (i + 1) + "::DOUBLE)" : text(side, i))
                .collect(Collectors.joining(", "));
        return "SELECT %s AS sign, unnest(range(%s)) AS position, unnest([%s]) AS cell FROM %s"
                .formatted(sign, width, texts, Sql.name(side.name()));
    }

    private boolean isFloating(int i) {
        return pair(i).filter(Field::isNumber).count() == 2 && pair(i).anyMatch(Field::isFloating);
    }

    private String texts(Relation side, List<String> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> text(side, i) + " AS " + Sql.name(columns.get(i)))
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + Sql.name(side.name())));
    }

    private String text(Relation side, int i) {
        if (i >= side.fields().size()) {
            return "'(no such column)'";
        }
        Field field = side.fields().get(i);
        String value = "#" + (i + 1);
        // DuckDB's date arithmetic gives a timestamp at midnight where Flink's gives a date.
        boolean widened = field.type().equals("DATE")
                && pair(i).allMatch(Field::isTime)
                && pair(i).anyMatch(other -> !other.type().equals("DATE"));
        return field.text(widened ? value + "::TIMESTAMP" : value);
    }

    private Stream<Field> pair(int i) {
        return Stream.of(batch, stream)
                .filter(side -> i < side.fields().size())
                .map(side -> side.fields().get(i));
    }

    /** Flink's rows, in which each floating-point value that is close enough to DuckDB's is replaced by it. */
    private String snapped(String actual, String expected, List<String> columns) {
        List<String> exact = new ArrayList<>(List.of("0"));
        List<String> rough = new ArrayList<>();
        List<String> fine = new ArrayList<>();
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            String name = Sql.name(columns.get(i));
            if (!isFloating(i)) {
                exact.add(name);
                cells.add("a." + name);
                continue;
            }
            // Rows pair up by rank. Rounding first keeps noise in one column from overruling the next.
            rough.add("round(" + name + "::DOUBLE, 12)::FLOAT");
            fine.add(name + "::DOUBLE");
            boolean single = pair(i).anyMatch(field -> field.type().equals("FLOAT"));
            cells.add("""
                    CASE WHEN isfinite(e.%1$s::DOUBLE)
                        AND abs(a.%1$s::DOUBLE - e.%1$s::DOUBLE) <= greatest(%2$s * abs(e.%1$s::DOUBLE), %3$s)
                    THEN e.%1$s ELSE a.%1$s END AS %1$s
                    """.formatted(name, single ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE, ABSOLUTE_TOLERANCE));
        }
        if (fine.isEmpty()) {
            return actual;
        }
        String ranked = """
        SELECT *, to_json(row(%1$s)) AS _rest,
            row_number() OVER (PARTITION BY %1$s ORDER BY %2$s, %3$s) AS _rank
        """.formatted(String.join(", ", exact), String.join(", ", rough), String.join(", ", fine));
        return "SELECT %1$s FROM (%2$s FROM (%3$s)) a LEFT JOIN (%2$s FROM (%4$s)) e USING (_rest, _rank)"
                .formatted(String.join(", ", cells), ranked, actual, expected);
    }
}
