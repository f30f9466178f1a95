/** Explains a fault: the smallest scenario that has it, and the mistake by name. */
@NullMarked
package de.workbook.diagnosis;

import org.jspecify.annotations.NullMarked;
