package de.workbook.verdict;

import de.workbook.lockstep.Trace;
import java.io.Serializable;

/**
 * A scenario that proves a job wrong, and what the job did in it. Each emitted row has its oracle's columns.
 *
 * @param shrunkFrom the number of events in the scenario that first failed
 * @param throughRun whether the rows were handed to {@code run} as lists, so that all output shows at the end
 */
public record Counterexample(Trace trace, int shrunkFrom, boolean throughRun, boolean severalOutputs)
        implements Serializable {}
