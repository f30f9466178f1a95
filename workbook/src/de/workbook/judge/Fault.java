package de.workbook.judge;

import de.workbook.check.Oracle;
import de.workbook.check.Output;
import de.workbook.table.Change;

/** The first thing that was wrong in one playing of a scenario. Steps count from 1. */
public sealed interface Fault {
    record Threw(Throwable thrown) implements Fault {}

    /** An append-only output took a row back. */
    record Retracted(Output output, Change change) implements Fault {}

    /** An output took back a row that it had not emitted. */
    record Stray(Output output, Change change) implements Fault {}

    record WrongRows(Output output) implements Fault {}

    /** In the end the rows were right, but this one was not out after this step. */
    record Overdue(Output output, Oracle.Expected row, int step) implements Fault {}
}
