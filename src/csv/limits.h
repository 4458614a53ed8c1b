/* Every limit of the CSV reader, each with its reason. */
#ifndef CLI_CSV_LIMITS_H
#define CLI_CSV_LIMITS_H

/* Far above any label, and it stops an open quote from swallowing a large file. */
#define MAX_FIELD_BYTES ((size_t)1 << 20)

/* One row is held whole, so this bounds the memory of a stream. */
#define MAX_ROW_BYTES ((size_t)64 << 20)

/* Sixty times what a spreadsheet holds. */
#define MAX_COLUMNS ((size_t)1000000)

/* Distinct texts in a column. Past this it can only be an identifier. */
#define MAX_LEVELS ((size_t)1000000)

/* The file is read in blocks of this size, and its layout is judged from the first. */
#define BLOCK_BYTES ((size_t)1 << 20)

#endif
