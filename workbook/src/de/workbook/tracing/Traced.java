package de.workbook.tracing;

import de.workbook.lockstep.Trace;
import de.workbook.verdict.Failure;
import de.workbook.verdict.Verdict;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What tracing comes to. */
public sealed interface Traced extends Serializable {

    /**
     * A scenario was played.
     *
     * @param origin how it was chosen, in a sentence
     * @param outputs each of the job's, beside its oracle
     * @param failure what was wrong in it, if anything was
     */
    record Played(
            Trace trace,
            String origin,
            List<MarkedOutput> outputs,
            @Nullable Failure failure) implements Traced {}

    /** There was no job to play, for the reason that the verdict gives. */
    record NotPlayed(Verdict verdict) implements Traced {}
}
