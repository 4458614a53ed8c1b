/* UTF-8 text: comparing names as people do, and showing them safely. The caller frees results. */
#ifndef CLI_BASE_TEXT_H
#define CLI_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Accents composed, and no space of any kind at either end. NULL if the text is not UTF-8. */
char *text_normalised(const char *text);

/* Keys that are equal for texts that differ only in case; or in case, spaces and punctuation. */
char *text_without_case(const char *text);
char *text_without_punctuation(const char *text);

/* Control characters and invalid bytes are written as escapes, such as \x1b. */
char *text_printable(const char *text);

/* The columns that printable text takes on a terminal. */
size_t text_width(const char *text);

/* The index of the name that is fewest edits away. There is at least one name. */
size_t text_nearest(const char *text, const char *const *names, size_t count);

/* Whether a space-separated list holds these bytes as a word, in any ASCII case. */
bool text_in_list(const char *text, size_t length, const char *list);

/* A short decimal that reads back as the same double. */
#define NUMBER_TEXT_SIZE 32
const char *text_of_number(double value, char text[NUMBER_TEXT_SIZE]);

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

#endif
