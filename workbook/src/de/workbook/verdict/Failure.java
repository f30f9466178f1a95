package de.workbook.verdict;

import de.workbook.check.Diagnosis;
import de.workbook.submission.BadSubmissionException;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Why a submission is wrong.
 *
 * @param summary what happened, in a sentence
 * @param excerpt the place in the learner's file and its line, or nothing
 * @param diagnosis the mistake behind it, if the job's behaviour shows which
 */
public record Failure(
        Kind kind,
        String summary,
        String excerpt,
        @Nullable Counterexample counterexample,
        List<Comparison> comparisons,
        @Nullable Diagnosis diagnosis)
        implements Serializable {
    /** What was observed. */
    public enum Kind {
        DOES_NOT_COMPILE,
        /** It lacks a method, or has other parameters or columns than the lesson gives. */
        WRONG_SHAPE,
        WRONG_ROWS,
        /** A right row came later than it was due. */
        OVERDUE,
        /** The row kinds are wrong. */
        WRONG_CHANGELOG,
        /** The rows are right, but the job is not what the lesson asks for. */
        WRONG_DESIGN,
        EXCEPTION,
        HANG,
        EXIT,
        OUT_OF_MEMORY,
        /** The process died while the submission ran. */
        DIED;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public static Failure of(Kind kind, String summary, String excerpt) {
        return new Failure(kind, summary, excerpt, null, List.of(), null);
    }

    public static Failure of(Kind kind, String summary) {
        return of(kind, summary, "");
    }

    public static Failure of(BadSubmissionException refusal) {
        return of(
                refusal.compiles() ? Kind.WRONG_SHAPE : Kind.DOES_NOT_COMPILE, refusal.getMessage(), refusal.excerpt());
    }

    public Failure showing(@Nullable Counterexample example, List<Comparison> tables) {
        return new Failure(kind, summary, excerpt, example, tables, diagnosis);
    }

    public Failure because(@Nullable Diagnosis cause) {
        return new Failure(kind, summary, excerpt, counterexample, comparisons, cause);
    }

    /** The most telling name that it has. */
    public String label() {
        return diagnosis == null ? kind.id() : diagnosis.id();
    }
}
