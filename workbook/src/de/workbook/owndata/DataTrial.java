package de.workbook.owndata;

import de.workbook.check.Check;
import de.workbook.check.Diagnosis;
import de.workbook.check.Oracle;
import de.workbook.check.Output;
import de.workbook.check.OwnData;
import de.workbook.cluster.JobFailedException;
import de.workbook.diagnosis.Arithmetic;
import de.workbook.diagnosis.Explainer;
import de.workbook.diagnosis.Thrown;
import de.workbook.duck.BadDataException;
import de.workbook.duck.Differ;
import de.workbook.duck.Difference;
import de.workbook.duck.Duck;
import de.workbook.duck.Export;
import de.workbook.duck.Sql;
import de.workbook.duck.UserFiles;
import de.workbook.home.Activity;
import de.workbook.home.Home;
import de.workbook.job.Pipeline;
import de.workbook.judge.RunRig;
import de.workbook.probe.Probe;
import de.workbook.script.Tidy;
import de.workbook.submission.BadSubmissionException;
import de.workbook.submission.RunMethod;
import de.workbook.submission.Submission;
import de.workbook.table.Column;
import de.workbook.table.Row;
import de.workbook.table.Schema;
import de.workbook.table.Type;
import de.workbook.verdict.Comparison;
import de.workbook.verdict.Failure;
import de.workbook.verdict.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A submission on a user's own tables, against the oracle or against the result that the user expects. */
public final class DataTrial {
    /** {@code run} takes whole lists, which must fit the heap together with Flink's copies of them. */
    private static final long MOST_ROWS_FOR_RUN = 500_000;

    private final OwnData data;
    private final OwnTables tables;
    private final Submission submission;
    private final Check check;
    private final Duck duck;
    private final List<String> warnings;
    private final Map<Output, Path> expectedFiles = new HashMap<>();
    private String where = "";

    /** Reads all of the user's files, so that a fault in one shows before the job runs. */
    public DataTrial(Check check, Submission submission, Duck duck, OwnData data) throws IOException, BadDataException {
        if (data.differences() != null) {
            data.spareFrom(data.differences(), check);
        }
        this.data = data;
        this.tables = OwnTables.load(check, submission, duck, data.folder());
        this.submission = submission;
        this.check = check;
        this.duck = duck;
        this.warnings = new ArrayList<>(tables.warnings());
        for (Output output : check.outputs()) {
            if (data.expected() != null) {
                loadExpected(output, Export.fileOf(data.expected().toPath(), output.name(), check.outputNames()));
            }
        }
    }

    private void loadExpected(Output output, Path file) throws BadDataException {
        if (!output.equals(check.outputs().get(0)) && !Files.exists(file)) {
            warnings.add("There is no " + Home.shown(file) + ", so " + output.name() + " is compared with DuckDB.");
            return;
        }
        List<Column> columns = tables.oracle(output).columns().stream()
                .map(column -> Column.optional(column.name(), column.isText() ? Type.TEXT : Type.BIGINT))
                .toList();
        warnings.addAll(UserFiles.loadOne(duck, file, new Schema(expectedTable(output), Schema.Kind.EVENTS, columns)));
        expectedFiles.put(output, file);
    }

    private static String expectedTable(Output output) {
        return "expected " + output.name();
    }

    public List<String> warnings() {
        return warnings;
    }

    /** Once it has run, this also tells where. */
    public String name() {
        return "your data in " + Home.shown(data.folder().toPath())
                + (data.expected() == null
                        ? ""
                        : ", against " + Home.shown(data.expected().toPath())) + where;
    }

    public Finding run() throws IOException {
        try {
            return submission.pipeline().isPresent()
                    ? replay(submission.pipeline().get())
                    : callRun(submission.runMethod().orElseThrow());
        } catch (JobFailedException | BadSubmissionException e) {
            return Finding.Flawed.of(new Thrown(e).failure(submission, "on your data"));
        } catch (Replayed.WrongChangelogException e) {
            return Finding.Flawed.of(e.failure());
        }
    }

    private Finding replay(Pipeline pipeline)
            throws JobFailedException, BadSubmissionException, Replayed.WrongChangelogException {
        try (Replayed replayed = tables.replay(pipeline, data.remote())) {
            where = replayed.replay().where().map(cluster -> ", " + cluster).orElse("");
            Activity.begin("comparing the rows");
            Map<Output, String> actual = new HashMap<>();
            for (Output output : check.outputs()) {
                actual.put(output, replayed.rows(output));
            }
            return conclude(actual, UnaryOperator.identity());
        }
    }

    private Finding callRun(RunMethod method) throws IOException, JobFailedException {
        if (data.remote() != null) {
            throw new IOException("--remote needs a pipeline method. A run method starts its job by itself.");
        }
        long rows = check.inputs().schemas().stream().mapToLong(tables::rows).sum();
        if (rows > MOST_ROWS_FOR_RUN) {
            throw new IOException("run takes at most %,d rows, and there are %,d. A pipeline method takes any number."
                    .formatted(MOST_ROWS_FOR_RUN, rows));
        }
        Map<String, List<Row>> lists = new HashMap<>();
        check.inputs().schemas().forEach(table -> lists.put(table.name(), Tidy.sorted(table, duck.rows(table))));
        Activity.beginSubmission("calling run on your data");
        RunRig rig = new RunRig(check, method, Probe.Mode.UNTOUCHED);
        Map<String, List<Row>> result =
                rig.call(new Probe(rig.mode()), table -> Objects.requireNonNull(lists.get(table.name())));
        Activity.begin("comparing the rows");
        Map<Output, String> actual = new HashMap<>();
        for (Output output : check.outputs()) {
            String table = "returned " + output.name();
            duck.createTable(table, tables.oracle(output).columnNames(), result.getOrDefault(output.name(), List.of()));
            actual.put(output, "FROM " + Sql.name(table));
        }
        // run spells null as text. Both sides are read back as null, so that the report can count them.
        return conclude(actual, query -> asNull(RunMethod.NULL, query));
    }

    private static String asNull(String text, String query) {
        return "SELECT nullif(COLUMNS(*), " + Sql.literal(text) + ") FROM (" + query + ")";
    }

    /** {@code spelling} is applied to the queries of both sides. */
    private Finding conclude(Map<Output, String> actual, UnaryOperator<String> spelling) {
        List<Comparison> all = check.outputs().stream()
                .map(output -> compare(output, spelling.apply(Objects.requireNonNull(actual.get(output))), spelling))
                .toList();
        List<Comparison> wrong =
                all.stream().filter(table -> !table.difference().isEmpty()).toList();
        if (wrong.isEmpty()) {
            return new Finding.Fine(all, List.of(), List.of());
        }
        Output output = check.outputs().get(all.indexOf(wrong.get(0)));
        Failure failure = Explainer.wrongRows(output);
        Optional<Diagnosis> cause = Arithmetic.explain(wrong.get(0).difference());
        Path file = expectedFiles.get(output);
        if (file != null) {
            failure = Failure.of(
                    failure.kind(), "The rows of " + output.name() + " are not those in " + Home.shown(file) + ".");
            Oracle oracle = tables.oracle(output);
            Comparison withOracle = Comparison.of(
                    duck,
                    output,
                    oracle.columnNames(),
                    spelling.apply(oracle.asText()),
                    spelling.apply(Objects.requireNonNull(actual.get(output))));
            cause = Diagnosis.when(withOracle.difference().isEmpty(), "expected-differs-from-the-oracle", """
                    Your job gives the rows that DuckDB gives for these tables. So that file was made from other \
                    rows, or by another rule than the lesson's.""")
                    .or(() -> Arithmetic.explain(wrong.get(0).difference()));
        }
        return Finding.Flawed.of(failure.showing(null, wrong).because(cause.orElse(null)));
    }

    private Comparison compare(Output output, String actual, UnaryOperator<String> spelling) {
        Oracle oracle = tables.oracle(output);
        Differ differ = Comparison.differ(duck, output, oracle.columnNames());
        Difference difference;
        if (expectedFiles.containsKey(output)) {
            // An empty cell is null, so a file cannot tell that from empty text.
            String expected = "SELECT COLUMNS(* EXCLUDE (step))::VARCHAR FROM " + Sql.name(expectedTable(output));
            difference = differ.between(spelling.apply(expected), asNull("", actual));
        } else {
            difference = differ.between(spelling.apply(oracle.asText()), actual);
        }
        Export export = data.differences();
        if (export != null) {
            export.write(duck, output.name(), check.outputNames(), differ.everyDifferingRow(export.isCsv()));
        }
        return Comparison.of(output, difference);
    }
}
