/* Names and numbers as SQL text that every engine reads back unchanged. */
#ifndef DTREE_IO_SQL_LITERAL_H
#define DTREE_IO_SQL_LITERAL_H

#include "io/sink.h"

/* By default Spark reads "x" as a string, and a backslash in a string as an escape. */
typedef enum dti_dialect { DTI_STANDARD_SQL, DTI_SPARK_SQL } dti_dialect;

void dti_put_sql_identifier(dti_sink *sink, dti_dialect dialect, const char *name);
void dti_put_sql_string(dti_sink *sink, dti_dialect dialect, const char *text);

/* For a finite value. */
void dti_put_sql_number(dti_sink *sink, dti_dialect dialect, double value);

/* Closes a CAST to a double. */
void dti_put_sql_as_double(dti_sink *sink, dti_dialect dialect);

#endif
