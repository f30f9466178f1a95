/** Plays one scenario on a submission, and finds the first fault in what it did. */
@NullMarked
package de.workbook.judge;

import org.jspecify.annotations.NullMarked;
