package de.workbook.owndata;

import de.workbook.check.Check;
import de.workbook.check.CheckSource;
import de.workbook.check.Output;
import de.workbook.check.OwnData;
import de.workbook.cluster.JobFailedException;
import de.workbook.diagnosis.Thrown;
import de.workbook.duck.BadDataException;
import de.workbook.duck.Duck;
import de.workbook.duck.Export;
import de.workbook.duck.Sql;
import de.workbook.home.Activity;
import de.workbook.home.Home;
import de.workbook.home.RefusedException;
import de.workbook.job.Pipeline;
import de.workbook.submission.BadSubmissionException;
import de.workbook.submission.Submission;
import de.workbook.table.Shown;
import de.workbook.verdict.Failure;
import de.workbook.verdict.Verdict;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs a submission over a user's tables and writes its outputs. Nothing is compared. */
public record Runner(CheckSource source, File submission, OwnData data, Export export) implements Serializable {
    private static final String RESULT = "\"result rows\"";

    public Ran run() {
        Activity.begin(Verdict.READING);
        try {
            Check check = source.load();
            Optional<Verdict> refusal = OwnTables.refusal(check);
            if (refusal.isPresent()) {
                return new Ran.NotWritten(refusal.get());
            }
            data.spareFrom(export, check);
            try (Submission opened = check.open(submission.toPath());
                    Duck duck = Duck.connect()) {
                return run(check, opened, duck);
            }
        } catch (IOException | BadDataException | RefusedException e) {
            return new Ran.NotWritten(new Verdict.Unjudged(String.valueOf(e.getMessage())));
        } catch (BadSubmissionException e) {
            return failed(Verdict.READING, Failure.of(e));
        }
    }

    private Ran run(Check check, Submission opened, Duck duck) throws BadDataException, BadSubmissionException {
        Pipeline pipeline = opened.pipeline()
                .orElseThrow(() -> BadSubmissionException.wrongShape(
                        "There is no static method named pipeline. Only through it can a job read and write files."));
        OwnTables tables = OwnTables.load(check, opened, duck, data.folder());
        String trial = "your data in " + Home.shown(data.folder().toPath());
        try (Replayed replayed = tables.replay(pipeline, data.remote())) {
            List<String> warnings = new ArrayList<>(tables.warnings());
            List<Ran.Result> results = new ArrayList<>();
            for (Output output : check.outputs()) {
                Activity.begin("writing " + output.name());
                duck.execute("CREATE OR REPLACE TEMP TABLE " + RESULT + " AS " + replayed.rows(output));
                results.add(write(replayed, output, warnings));
            }
            List<Ran.Count> read = tables.inputs().schemas().stream()
                    .map(table -> new Ran.Count(table.name(), tables.rows(table)))
                    .toList();
            return new Ran.Written(
                    read, results, warnings, replayed.replay().where().orElse(null));
        } catch (JobFailedException e) {
            return failed(trial, new Thrown(e).failure(opened, "on your data"));
        } catch (Replayed.WrongChangelogException e) {
            return failed(trial, e.failure());
        }
    }

    /** Sorted, so that the same input gives the same file. */
    private Ran.Result write(Replayed replayed, Output output, List<String> warnings) {
        OwnTables tables = replayed.tables();
        List<String> names = tables.oracle(output).columnNames();
        List<String> typed = new ArrayList<>();
        List<Ran.Count> nulls = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String column = Sql.name(names.get(i));
            // A cast would round what is not a whole number, so such a column stays text.
            boolean whole = !replayed.isText(output, i)
                    && count(tables, "try_cast(%1$s AS BIGINT)::VARCHAR IS DISTINCT FROM %1$s".formatted(column)) == 0;
            typed.add(column + (whole ? "::BIGINT AS " + column : ""));
            nulls.add(new Ran.Count(names.get(i), count(tables, column + " IS NULL")));
            long formulas = !whole && export.isCsv() ? count(tables, Export.looksLikeAFormula(column)) : 0;
            if (formulas > 0) {
                warnings.add("A spreadsheet would take " + Shown.count(formulas, "value") + " of " + names.get(i)
                        + " for a formula. The file has the text as it is, so import that column as text.");
            }
        }
        String query = "SELECT " + String.join(", ", typed) + " FROM " + RESULT + " ORDER BY ALL";
        Path file = export.write(tables.duck(), output.name(), tables.check().outputNames(), query);
        return new Ran.Result(new Ran.Count(output.name(), count(tables, "true")), file.toFile(), nulls);
    }

    private static long count(OwnTables tables, String condition) {
        return tables.duck().number("SELECT count(*) FROM " + RESULT + " WHERE " + condition);
    }

    private static Ran failed(String trial, Failure failure) {
        return new Ran.NotWritten(Verdict.Fail.in(trial, failure));
    }
}
