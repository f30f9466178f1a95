package de.workbook.diagnosis;

import de.workbook.check.Diagnosis;
import de.workbook.job.Outside;
import de.workbook.submission.BadSubmissionException;
import de.workbook.submission.Submission;
import de.workbook.table.Shown;
import de.workbook.verdict.Failure;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** An exception out of a learner's job, cut down to its root cause and the learner's own line. */
public record Thrown(Throwable outermost) {
    private static final int LONGEST_MESSAGE = 300;

    /** Present if the submission could not be run at all. */
    Optional<BadSubmissionException> refusal() {
        return Optional.ofNullable(ExceptionUtils.throwableOfType(outermost, BadSubmissionException.class));
    }

    /** Present if the job left the outside system waiting. It says all there is to say, and is slow to repeat. */
    Optional<Outside.Misuse> misuse() {
        return Optional.ofNullable(ExceptionUtils.throwableOfType(outermost, Outside.Misuse.class));
    }

    /** {@code when} continues "Your job threw". */
    public Failure failure(Submission submission, String when) {
        return refusal()
                .or(() -> submission.refusedSql(outermost))
                .map(Failure::of)
                .or(() -> misuse().map(misuse -> Failure.of(
                                Failure.Kind.WRONG_DESIGN,
                                "The job does not work with the database or broker that it connects to.")
                        .because(new Diagnosis(misuse.id(), String.valueOf(misuse.getMessage())))))
                .orElseGet(() -> Failure.of(
                                Failure.Kind.EXCEPTION, "Your job threw " + when + ": " + rootCause(), line(submission))
                        .because(Traps.sprungBy(this).orElse(null)));
    }

    /** Whether some exception in the chain has this in its type or message. */
    boolean mentions(String text) {
        return chain().stream().anyMatch(thrown -> thrown.toString().contains(text));
    }

    List<Throwable> chain() {
        return ExceptionUtils.getThrowableList(outermost);
    }

    private String rootCause() {
        String said = Shown.withoutPackages(
                        ExceptionUtils.getRootCause(outermost).toString())
                .replaceAll("@\\p{XDigit}{6,}|\\$\\$Lambda[$/][\\w/]+", "");
        return StringUtils.abbreviate(said.lines().findFirst().orElse(""), LONGEST_MESSAGE);
    }

    private String line(Submission submission) {
        List<Throwable> chain = chain();
        for (int i = chain.size() - 1; i >= 0; i--) {
            Optional<String> own = Arrays.stream(chain.get(i).getStackTrace())
                    .flatMap(frame -> submission.quote(frame).stream())
                    .findFirst();
            if (own.isPresent()) {
                return own.get();
            }
        }
        return "";
    }
}
