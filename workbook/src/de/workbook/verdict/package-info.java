/** What one trial, and a whole grading, come to. */
@NullMarked
package de.workbook.verdict;

import org.jspecify.annotations.NullMarked;
