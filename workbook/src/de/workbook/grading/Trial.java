package de.workbook.grading;

import de.workbook.verdict.Finding;
import java.util.function.Supplier;

/**
 * One test of a submission. It shares no job with another, so they can run side by side. Several may share a name.
 *
 * @param seeded whether another seed gives it other input
 */
record Trial(String name, boolean seeded, Supplier<Finding> body) {
    Trial(String name, Supplier<Finding> body) {
        this(name, false, body);
    }

    Trial asSeeded() {
        return new Trial(name, true, body);
    }
}
