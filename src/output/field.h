/* Fields of CSV output. */
#ifndef CLI_OUTPUT_FIELD_H
#define CLI_OUTPUT_FIELD_H

#include <stdio.h>

/* Writes text as one field, quoted if need be. What a spreadsheet would run as a formula gets an
 * apostrophe before it. Control characters are escaped if stdout is a terminal. */
void field_write(FILE *out, const char *text);

#endif
