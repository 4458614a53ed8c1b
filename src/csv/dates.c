/* A text is cut into numbers and words, and judged by its first few. */
#include "dates.h"

#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static const char months[] =
    "jan feb mar apr may jun jul aug sep sept oct nov dec january february march april june july "
    "august september october november december januar februar märz mär mrz mai juni juli okt "
    "oktober dez dezember janv janvier févr février mars avr avril juin juil juillet août "
    "septembre octobre novembre déc décembre ene enero febrero marzo abr abril mayo junio julio "
    "ago agosto septiembre octubre noviembre dic diciembre";
static const char fillers[] =
    "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday "
    "saturday sunday st nd rd th of de at 年 月 日";

struct parts {
    long numbers[3];
    size_t digits[3], count;
    char joints[3]; /* the character after each number */
    bool month_name;
    const char *rest;
};

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}

/* Stops after three parts, or at a word that no date holds. */
static struct parts cut(const char *at)
{
    struct parts parts = {0};
    while (*at && parts.count + parts.month_name < 3) {
        size_t length = 0;
        if (is_digit(*at)) {
            for (; is_digit(at[length]) && length < 8; length++)
                parts.numbers[parts.count] = parts.numbers[parts.count] * 10 + (at[length] - '0');
            parts.digits[parts.count] = length;
            parts.joints[parts.count++] = at[length];
        } else if (is_letter(*at)) {
            while (is_letter(at[length]))
                length++;
            if (text_in_list(at, length, months))
                parts.month_name = true;
            else if (!text_in_list(at, length, fillers))
                break;
        } else if (strchr(" ,./-'", *at)) {
            length = 1;
        } else {
            break;
        }
        at += length;
    }
    parts.rest = at;
    return parts;
}

static bool is_full_year(long number)
{
    return number >= 1800 && number <= 2200;
}

static bool is_month_and_day(long month, long day)
{
    return month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

static bool is_three_part_date(const struct parts *parts)
{
    const long *n = parts->numbers;
    if (is_full_year(n[0]))
        return is_month_and_day(n[1], n[2]);
    if (parts->joints[0] != parts->joints[1] || !(is_full_year(n[2]) || parts->digits[2] == 2))
        return false;
    return is_month_and_day(n[0], n[1]) || is_month_and_day(n[1], n[0]) ||
           (parts->digits[0] == 2 && is_month_and_day(n[1], n[2]));
}

bool text_is_date(const char *text)
{
    struct parts parts = cut(text);
    const long *n = parts.numbers;
    bool timed = strchr("T _,", *parts.rest) && strpbrk(parts.rest, ":.");
    if (parts.count == 1 && number_is_date((double)n[0]))
        return *parts.rest == 'T';
    if (*parts.rest && !timed && strcmp(parts.rest, "日") != 0 && strcmp(parts.rest, ".") != 0)
        return false;
    if (parts.month_name)
        return parts.count > 0 && (parts.digits[0] <= 2 || is_full_year(n[0]));
    if (parts.count == 2)
        return strchr("-/", parts.joints[0]) &&
               ((is_full_year(n[0]) && is_month_and_day(n[1], 1)) ||
                (is_full_year(n[1]) && is_month_and_day(n[0], 1)));
    return parts.count == 3 && is_three_part_date(&parts);
}

bool number_is_date(double value)
{
    if (!(value >= 1e7 && value < 1e8) || value != floor(value))
        return false;
    long digits = (long)value;
    return is_full_year(digits / 10000) && is_month_and_day(digits / 100 % 100, digits % 100);
}
