package de.workbook.worker;

import de.workbook.check.Terms;
import de.workbook.verdict.Verdict;
import java.nio.file.Path;

/**
 * A verdict, with what it is about.
 *
 * @param printed what the submission wrote meanwhile, which has no bearing on the verdict
 */
public record Graded(String exercise, Path submission, Terms terms, Verdict verdict, Printed printed) {}
