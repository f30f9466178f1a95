package de.workbook.report;

import de.workbook.duck.Difference;
import de.workbook.table.Row;
import de.workbook.table.Shown;
import de.workbook.verdict.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Expected rows beside actual ones, differences first. */
public record SideBySide(Comparison comparison, String expectedLabel, String actualLabel) {
    private static final String ABSENT = "-";

    public static SideBySide of(Comparison comparison) {
        return new SideBySide(comparison, "expected", "your");
    }

    public static SideBySide ofEngines(Comparison comparison) {
        return new SideBySide(comparison, "DuckDB", "Flink");
    }

    /** How many rows each side lacks. */
    public String lacks() {
        Difference difference = comparison.difference();
        return String.format(
                Locale.ROOT,
                "%1$s has %3$s that %2$s lacks, and %2$s has %4$,d that %1$s lacks.",
                expectedLabel,
                actualLabel,
                Shown.count(difference.missing(), "row"),
                difference.unexpected());
    }

    /** {@code 6 rows, as expected; 1 with no usd}, or what is missing and what is too much. */
    public String counts() {
        Difference difference = comparison.difference();
        if (!difference.isEmpty()) {
            return String.format(
                    Locale.ROOT,
                    "%s expected, %,d given; %,d missing or wrong, %,d not expected",
                    Shown.count(difference.expectedRows(), "row"),
                    difference.actualRows(),
                    difference.missing(),
                    difference.unexpected());
        }
        String nulls = IntStream.range(0, difference.columns().size())
                .filter(i -> difference.nulls().get(i) > 0)
                .mapToObj(i -> String.format(
                        Locale.ROOT,
                        "%,d with no %s",
                        difference.nulls().get(i),
                        difference.columns().get(i)))
                .collect(Collectors.joining(", "));
        return Shown.count(difference.actualRows(), "row") + ", as expected" + (nulls.isEmpty() ? "" : "; " + nulls);
    }

    /** A pair of columns for each column while that fits a screen, and else whole rows side by side. */
    public List<String> lines() {
        List<String> wide = byColumn();
        return wide.stream().allMatch(line -> Grid.width(line) <= Page.WIDTH) ? wide : byRow();
    }

    private List<String> byColumn() {
        Difference difference = comparison.difference();
        List<String> headers = new ArrayList<>();
        for (String column : difference.columns()) {
            headers.addAll(
                    isKey(column)
                            ? List.of(column)
                            : List.of(expectedLabel + " " + column, actualLabel + " " + column));
        }
        headers.add("");
        Grid grid = new Grid(headers);
        for (Difference.Pair pair : difference.pairs()) {
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < difference.columns().size(); i++) {
                if (isKey(difference.columns().get(i))) {
                    cells.add(cell(pair.expected() == null ? pair.actual() : pair.expected(), i));
                } else {
                    cells.addAll(List.of(cell(pair.expected(), i), cell(pair.actual(), i)));
                }
            }
            cells.add(mark(pair));
            grid.add(cells);
        }
        return grid.lines(difference.pairsLeftOut());
    }

    private List<String> byRow() {
        Difference difference = comparison.difference();
        Grid grid = new Grid(expectedLabel + " row", actualLabel + " row", "");
        difference.pairs().forEach(pair -> grid.add(row(pair.expected()), row(pair.actual()), mark(pair)));
        List<String> lines = new ArrayList<>(List.of("(" + String.join(", ", difference.columns()) + ")"));
        lines.addAll(grid.lines(difference.pairsLeftOut()));
        return lines;
    }

    private boolean isKey(String column) {
        return comparison.keys().contains(column);
    }

    private static String cell(@Nullable Row row, int column) {
        return row == null ? ABSENT : Shown.cell(row.get(column));
    }

    private static String row(@Nullable Row row) {
        return row == null ? ABSENT : Shown.row(row);
    }

    private static String mark(Difference.Pair pair) {
        if (pair.expected() == null) {
            return "<- extra";
        }
        if (pair.actual() == null) {
            return "<- missing";
        }
        return pair.differs() ? "<- differs" : "";
    }
}
