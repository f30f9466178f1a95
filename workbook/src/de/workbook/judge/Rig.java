package de.workbook.judge;

import de.workbook.lockstep.Playback;
import de.workbook.script.Scenario;
import de.workbook.table.Row;

/** A way to put a scenario to a submission. Grading, shrinking and diagnosis are the same for each. */
public sealed interface Rig permits PipelineRig, RunRig {
    /** Each row of the trace has its oracle's columns, in their order. */
    Playback play(Scenario scenario);

    /** A right row as this rig's submissions must spell it. */
    default Row spell(Row expected) {
        return expected;
    }
}
