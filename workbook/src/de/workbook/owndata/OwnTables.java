package de.workbook.owndata;

import de.workbook.check.Check;
import de.workbook.check.Oracle;
import de.workbook.check.Output;
import de.workbook.cluster.JobFailedException;
import de.workbook.cluster.Remote;
import de.workbook.duck.BadDataException;
import de.workbook.duck.Duck;
import de.workbook.duck.Sql;
import de.workbook.duck.UserFiles;
import de.workbook.home.Activity;
import de.workbook.job.Blueprint;
import de.workbook.job.Pipeline;
import de.workbook.judge.PipelineRig;
import de.workbook.replay.Replay;
import de.workbook.script.Inputs;
import de.workbook.submission.BadSubmissionException;
import de.workbook.submission.Submission;
import de.workbook.table.Schema;
import de.workbook.verdict.Verdict;
import java.io.File;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A user's tables in DuckDB, typed as a submission's records have them.
 *
 * @param warnings about the files, one sentence each
 */
public record OwnTables(Check check, Duck duck, Inputs inputs, List<String> warnings) {
    /** Why a check cannot run on files, if it cannot. */
    public static Optional<Verdict> refusal(Check check) {
        return check.whyArrivalMatters()
                .map(why -> new Verdict.Unjudged(
                        check.name() + " takes no --data: " + why + ", and files do not say how their rows arrived."));
    }

    static OwnTables load(Check check, Submission submission, Duck duck, File folder) throws BadDataException {
        Activity.begin("reading your tables");
        Inputs inputs = submission
                .pipeline()
                .map(pipeline -> pipeline.typed(check.inputs()))
                .orElse(check.inputs());
        return new OwnTables(
                check, duck, inputs, UserFiles.load(duck, folder.toPath(), inputs.schemas(), check.dataRules()));
    }

    Oracle oracle(Output output) {
        return new Oracle(inputs, output.oracle());
    }

    long rows(Schema table) {
        return duck.number("SELECT count(*) FROM " + Sql.name(table.name()));
    }

    /** Runs the pipeline over the tables. The caller closes the result. */
    Replayed replay(Pipeline pipeline, @Nullable Remote remote) throws JobFailedException, BadSubmissionException {
        Replay replay = new Replay(duck, inputs, remote);
        try {
            Blueprint.Facts facts = replay.run(pipeline);
            return new Replayed(this, replay, facts, PipelineRig.bind(check, facts));
        } catch (JobFailedException | BadSubmissionException | RuntimeException e) {
            replay.close();
            throw e;
        }
    }
}
