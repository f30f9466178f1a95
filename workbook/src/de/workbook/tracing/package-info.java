/** Plays one scenario for a person to look at, and marks each row that comes out. */
@NullMarked
package de.workbook.tracing;

import org.jspecify.annotations.NullMarked;
