/** Runs all of a check's trials on a submission. It returns a verdict and prints nothing. */
@NullMarked
package de.workbook.grading;

import org.jspecify.annotations.NullMarked;
