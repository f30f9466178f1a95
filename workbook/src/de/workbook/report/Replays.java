package de.workbook.report;

import de.workbook.check.Terms;
import de.workbook.home.Typed;
import de.workbook.verdict.Counterexample;
import de.workbook.verdict.Verdict;
import de.workbook.worker.Graded;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The commands that bring a verdict about again. */
final class Replays {
    private Replays() {}

    static String check(Graded graded) {
        List<Object> words = new ArrayList<>(
                List.of(graded.submission(), "--seed", graded.terms().seed()));
        if (graded.terms().rigour() == Terms.Rigour.STRICT) {
            words.add("--strict");
        }
        return Typed.check(graded.exercise(), words.toArray());
    }

    /** The command that draws a failure's counterexample, if it has steps to draw. */
    static Optional<String> trace(Graded graded, Verdict.Fail fail) {
        Counterexample example = fail.failure().counterexample();
        if (example == null || example.throughRun()) {
            return Optional.empty();
        }
        List<Object> words = new ArrayList<>(List.of(
                "trace",
                graded.exercise(),
                graded.submission(),
                "--seed",
                graded.terms().seed()));
        if (fail.trial().equals(graded.terms().first())) {
            // It ran out of turn, and a trial before it might fail in another way.
            words.addAll(List.of("--first", fail.trial()));
        }
        words.addAll(List.of("--html", "trace.html"));
        return Optional.of(Typed.de(words.toArray()));
    }
}
