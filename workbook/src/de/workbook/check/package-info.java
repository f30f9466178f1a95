/** What is asked of a submission: all that a check declares, and the terms of one grading. */
@NullMarked
package de.workbook.check;

import org.jspecify.annotations.NullMarked;
