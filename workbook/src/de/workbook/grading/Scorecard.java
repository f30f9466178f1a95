package de.workbook.grading;

import de.workbook.check.Diagnosis;
import de.workbook.verdict.Comparison;
import de.workbook.verdict.Failure;
import de.workbook.verdict.Finding;
import de.workbook.verdict.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the trials so far have found. */
final class Scorecard {
    private final Set<String> passed = new LinkedHashSet<>();
    private final List<Diagnosis> notes = new ArrayList<>();
    private final List<String> untested = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private List<Comparison> comparisons = List.of();

    void add(String trial, Finding.Fine finding) {
        passed.add(trial);
        notes.addAll(finding.notes());
        untested.addAll(finding.untested());
        if (comparisons.isEmpty()) {
            comparisons = finding.comparisons();
        }
    }

    void leaveUntested(List<String> phrases) {
        untested.addAll(phrases);
    }

    void warn(List<String> aboutData) {
        warnings.addAll(aboutData);
    }

    Verdict pass(boolean partial) {
        return new Verdict.Pass(
                List.copyOf(passed),
                comparisons,
                List.copyOf(notes),
                partial,
                List.copyOf(untested),
                List.copyOf(warnings));
    }

    Verdict fail(String trial, Failure failure) {
        List<String> before =
                passed.stream().filter(name -> !name.equals(trial)).toList();
        return new Verdict.Fail(before, trial, failure, List.copyOf(warnings));
    }
}
