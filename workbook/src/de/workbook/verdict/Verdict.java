package de.workbook.verdict;

import de.workbook.check.Diagnosis;
import java.io.Serializable;
import java.util.List;

/** What grading comes to. */
public sealed interface Verdict extends Serializable {
    /** The name of the trial that a submission fails if it cannot be run at all. */
    String READING = "reading the submission";

    int exitCode();

    /**
     * Every trial passed.
     *
     * @param comparisons on the user's data if there was any, else on the sample
     * @param notes what would hurt in production
     * @param partial whether only {@code run} could be checked
     * @param untested what this pass says nothing about, as phrases
     * @param warnings about the user's data
     */
    record Pass(
            List<String> trials,
            List<Comparison> comparisons,
            List<Diagnosis> notes,
            boolean partial,
            List<String> untested,
            List<String> warnings)
            implements Verdict {
        @Override
        public int exitCode() {
            return 0;
        }
    }

    /** The submission is wrong, as {@code trial} shows. The trials in {@code passed} came before it. */
    record Fail(List<String> passed, String trial, Failure failure, List<String> warnings) implements Verdict {
        public static Fail in(String trial, Failure failure) {
            return new Fail(List.of(), trial, failure, List.of());
        }

        @Override
        public int exitCode() {
            return 1;
        }
    }

    /** Nothing could be judged, through no fault of the submission. */
    record Unjudged(String reason) implements Verdict {
        @Override
        public int exitCode() {
            return 2;
        }
    }
}
