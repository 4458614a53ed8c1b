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
    "saturday sunday st nd rd th of de del d at 年 月 日";

struct parts {
    long numbers[3];
    size_t digits[3], count;
    char joints[3]; /* the character after each number */
    bool month_name;
    bool guessed; /* an unknown word stands where the month would */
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
            if (text_in_list(at, length, months)) {
                parts.month_name = true;
            } else if (!text_in_list(at, length, fillers)) {
                if (parts.count != 1 || parts.month_name || length < 3)
                    break;
                parts.month_name = parts.guessed = true;
            }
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

/* Such as T10:00, 3 PM, Z or +01:00. */
static bool is_time_or_zone(const char *rest)
{
    if (strchr("T _,", *rest) && strpbrk(rest, ":."))
        return true;
    if (*rest == ':' || *rest == '+' || *rest == 'T')
        return is_digit(rest[1]);
    if (*rest == '-')
        return strchr(rest, ':') ||
               (strlen(rest) == strlen("-0500") && strcmp(rest + 3, "00") == 0);
    rest += strspn(rest, " ,0123456789");
    return text_in_list(rest, strcspn(rest, " +-"), "am pm h z utc gmt");
}

/* Such as 2024-W05 or 2024W053. */
static bool is_week(const struct parts *parts)
{
    const char *rest = parts->rest;
    return parts->count == 1 && is_full_year(parts->numbers[0]) && rest[0] == 'W' &&
           is_digit(rest[1]) && !rest[1 + strspn(rest + 1, "-0123456789")];
}

bool text_is_date(const char *text)
{
    struct parts parts = cut(text);
    const long *n = parts.numbers;
    if (is_digit(*text) && number_is_date((double)n[0]))
        return text[parts.digits[0]] && is_time_or_zone(text + parts.digits[0]);
    if (is_week(&parts))
        return true;
    const char *ending = parts.rest + strspn(parts.rest, " ");
    if (*ending && !is_time_or_zone(parts.rest) && !text_in_list(ending, strlen(ending), "日 . г."))
        return false;
    if (parts.guessed)
        return is_month_and_day(1, n[0]) && is_full_year(n[1]);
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
    if (!(value >= 1e7 && value < 1e14) || value != floor(value))
        return false;
    long long digits = (long long)value;
    if (value >= 1e11 && value < 1e12)
        digits *= 100; /* a time without its seconds */
    if (value >= 1e8) {
        if (digits % 100 > 59 || digits / 100 % 100 > 59 || digits / 10000 % 100 > 23)
            return false;
        digits /= 1000000;
    }
    long day = (long)digits;
    return is_full_year(day / 10000) && is_month_and_day(day / 100 % 100, day % 100);
}
