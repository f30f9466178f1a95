package de.workbook.check;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import de.workbook.duck.Duck;
import de.workbook.duck.Sql;
import de.workbook.job.Shape;
import de.workbook.script.Inputs;
import de.workbook.script.Scenario;
import de.workbook.script.Step;
import de.workbook.script.Watermarks;
import de.workbook.table.Row;
import de.workbook.table.Schema;
import de.workbook.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The batch answer: a query over the inputs' tables, run by DuckDB. */
public record Oracle(Inputs inputs, String sql) {
    private static final String DUE = "due";
    private static final String DUE_STEP = "due_step";
    private static final String ARRIVAL = """
            step::BIGINT AS step, arrival::BIGINT AS arrival, watermark::BIGINT AS watermark,
            before_upgrade::BOOLEAN AS before_upgrade""";
    private static final int REMEMBERED = 400;

    /** A warm worker asks the same questions after each save. */
    private static final LoadingCache<String, Table> ANSWERS =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED).build(CacheLoader.from(Oracle::ask));

    /**
     * A right row.
     *
     * @param due it must be out once every watermark is past this
     * @param dueStep it must be out at the end of this step, counted from 1
     */
    public record Expected(Row row, long due, long dueStep) {
        public boolean isDue(int step, Watermarks watermarks) {
            return step >= dueStep || watermarks.slowest() > due;
        }
    }

    /** The columns that a job must give. */
    public List<Shape.Part> columns() {
        return described().stream()
                .filter(part -> !List.of(DUE, DUE_STEP).contains(part.name()))
                .toList();
    }

    public List<String> columnNames() {
        return columns().stream().map(Shape.Part::name).toList();
    }

    /** A query for the right rows as text, over tables that DuckDB holds already. */
    public String asText() {
        return select(columnNames());
    }

    public List<Expected> over(Scenario scenario) {
        List<String> all = described().stream().map(Shape.Part::name).toList();
        List<String> wanted = new ArrayList<>(columnNames());
        int width = wanted.size();
        Stream.of(DUE, DUE_STEP).filter(all::contains).forEach(wanted::add);
        return ANSWERS.getUnchecked(tables(scenario) + select(wanted) + " ORDER BY ALL").rows().stream()
                .map(row -> new Expected(
                        row.slice(0, width), limit(row, wanted.indexOf(DUE)), limit(row, wanted.indexOf(DUE_STEP))))
                .toList();
    }

    private static long limit(Row row, int column) {
        String cell = column < 0 ? null : row.get(column);
        return cell == null ? Long.MAX_VALUE : Long.parseLong(cell);
    }

    private String select(List<String> columns) {
        return columns.stream()
                .map(Sql::name)
                .map(column -> column + "::VARCHAR AS " + column)
                .collect(Collectors.joining(", ", "SELECT ", " FROM (\n" + sql + "\n)"));
    }

    private List<Shape.Part> described() {
        String empty = tables(new Scenario("", inputs, 1, List.of()));
        return ANSWERS.getUnchecked("DESCRIBE " + empty + "SELECT * FROM (\n" + sql + "\n)").rows().stream()
                .map(row -> new Shape.Part(Objects.requireNonNull(row.get(0)), "VARCHAR".equals(row.get(1))))
                .toList();
    }

    private String tables(Scenario scenario) {
        return inputs.schemas().stream()
                .map(schema -> table(schema, scenario))
                .collect(Collectors.joining(", ", "WITH ", " "));
    }

    private static String table(Schema schema, Scenario scenario) {
        List<Watermarks> watermarks = scenario.watermarks();
        List<Row> rows = new ArrayList<>();
        int arrived = 0;
        for (int i = 0; i < watermarks.size(); i++) {
            if (scenario.steps().get(i) instanceof Step.Send send
                    && send.input().equals(schema.name())) {
                long watermark = watermarks.get(i).of(schema.name());
                int arrival = arrived;
                for (Row row : send.rows()) {
                    rows.add(row.plus(Row.of(i + 1, ++arrival, watermark, i < scenario.stepsBeforeUpgrade())));
                }
            }
            arrived += scenario.steps().get(i) instanceof Step.Send any
                    ? any.rows().size()
                    : 0;
        }
        List<String> columns = new ArrayList<>(schema.columnNames());
        columns.addAll(List.of("step", "arrival", "watermark", "before_upgrade"));
        String typed = schema.columns().stream()
                .map(column -> "%1$s::%2$s AS %1$s"
                        .formatted(Sql.name(column.name()), column.type().sql()))
                .collect(Collectors.joining(", "));
        return "%s AS (SELECT %s, %s FROM (%s))"
                .formatted(Sql.name(schema.name()), typed, ARRIVAL, Sql.values(columns, rows));
    }

    private static Table ask(String query) {
        try (Duck duck = Duck.connect()) {
            return duck.query(query);
        }
    }
}
