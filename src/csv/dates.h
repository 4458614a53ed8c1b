/* Recognises dates in order to leave them out. It never has to tell the day from the month. */
#ifndef CLI_CSV_DATES_H
#define CLI_CSV_DATES_H

#include <stdbool.h>

/* Such as 2024-01-31, 31.1.24, 2024-01 or Jan 31, 2024, with or without a time. A time of day or a
 * month's name alone is not a date: it comes round again, so a tree can learn from it. */
bool text_is_date(const char *text);

/* Such as 20240131 or, with a time, 20240131103000. */
bool number_is_date(double value);

#endif
