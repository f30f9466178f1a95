package de.workbook.verdict;

import de.workbook.check.Diagnosis;
import java.util.List;
import java.util.function.Supplier;

/** What one trial found. */
public sealed interface Finding {
    /** The fields are those of {@link Verdict.Pass}. */
    record Fine(List<Comparison> comparisons, List<Diagnosis> notes, List<String> untested) implements Finding {
        public static final Fine PLAINLY = new Fine(List.of(), List.of(), List.of());
    }

    /** {@code explained} is the same failure, shrunk and diagnosed. That takes many more jobs. */
    record Flawed(Failure atOnce, Supplier<Failure> explained) implements Finding {
        public static Flawed of(Failure failure) {
            return new Flawed(failure, () -> failure);
        }

        /** The rows are right, and the job is not. */
        public static Flawed inDesign(Diagnosis diagnosis) {
            return of(Failure.of(Failure.Kind.WRONG_DESIGN, "The rows are right, but the job is not.")
                    .because(diagnosis));
        }
    }
}
