package de.workbook.cli;

import de.workbook.check.Terms;
import de.workbook.report.VerdictPage;
import de.workbook.verdict.Verdict;
import de.workbook.worker.Graded;
import de.workbook.worker.Grading;
import de.workbook.worker.Outcome;
import de.workbook.worker.Printed;
import java.nio.file.Path;

/** Reports why a command that runs a submission has no result, as a check would. Each method gives the exit code. */
record Setback(Screen screen, String exercise, Path submission) {

    int of(Verdict verdict, Printed printed) {
        if (verdict instanceof Verdict.Unjudged unjudged) {
            screen.complain(unjudged.reason());
        } else {
            Terms terms = Terms.of(Terms.USUAL_SEED, Terms.Rigour.NEEDS_PIPELINE);
            var page = new VerdictPage(new Graded(exercise, submission, terms, verdict, printed));
            screen.show(VerdictPage.printed(page.evidence(page.headline(screen.page(), "")), printed));
        }
        return verdict.exitCode();
    }

    /** For a task that did not return. */
    int of(Outcome<?> outcome) {
        return outcome instanceof Outcome.Stopped<?> stopped
                ? of(Grading.blame(stopped, submission), stopped.printed())
                : Commands.UNJUDGED;
    }
}
