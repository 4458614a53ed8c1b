/* Numbers as text: known answers, and libc as the reference on random doubles. */
#include "core/number.h"
#include "core/random.h"
#include "support/check.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double parsed(const char *text)
{
    double value = NAN;
    assert_true(dti_parse_number(text, &value));
    return value;
}

static void known_values_have_known_text(void **state)
{
    (void)state;
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},
        {-0.0, "-0"},
        {90500, "90500"},
        {-622.5, "-622.5"},
        {0.15, "0.15"},
        {0.1 + 0.2, "0.30000000000000004"},
        {1.0 / 3, "0.3333333333333333"},
        {1e-6, "0.000001"},
        {-1.2345678901234567e-6, "-0.0000012345678901234567"},
        {1.5e-7, "1.5e-7"},
        {999999999999999.9, "999999999999999.9"},
        {0x1p53, "9007199254740992"},
        {1e20, "100000000000000000000"},
        {1e21, "1e+21"},
        {1e23, "1e+23"},
        {0x1p-44, "5.684341886080802e-14"}, /* the nearest 16 digits do not read back */
        {DBL_MAX, "1.7976931348623157e+308"},
        {DBL_MIN, "2.2250738585072014e-308"},
        {DBL_TRUE_MIN, "5e-324"},
        {-INFINITY, "-inf"},
        {-NAN, "nan"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[DTI_NUMBER_SIZE];
        assert_int_equal(dti_format_number(text, cases[i].value), strlen(cases[i].text));
        assert_string_equal(text, cases[i].text);
        if (isfinite(cases[i].value))
            assert_same_double(parsed(text), cases[i].value);
    }
}

static int significant_digits(const char *text)
{
    int seen = 0;
    int count = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
        seen += *text != '.';
        count = *text >= '1' ? seen : count;
    }
    return count;
}

static void check_shortest(double value)
{
    char text[DTI_NUMBER_SIZE];
    dti_format_number(text, value);
    assert_same_double(strtod(text, NULL), value);
    assert_same_double(parsed(text), value);
    int digits = significant_digits(text);
    if (digits > 1) {
        char shorter[400];
        (void)snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
        assert_true(strtod(shorter, NULL) != value);
    }
}

static void text_is_shortest_and_reads_back(void **state)
{
    (void)state;
    for (uint64_t i = 0; i < 20000; i++) {
        uint64_t bits = dti_draw(1, i);
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value))
            check_shortest(value);
        check_shortest((double)(bits >> i % 64) / pow(10, (double)(i % 25)));
    }
    for (int exponent = -1074; exponent < 1024; exponent++)
        check_shortest(ldexp(1, exponent));
    for (int exponent = -30; exponent < 30; exponent++) {
        check_shortest(nextafter(pow(10, exponent), 0));
        check_shortest(nextafter(pow(10, exponent), INFINITY));
    }
}

static void every_decimal_form_is_read(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "+.5",    "5.",      "007",     "-1.5E+3",          "0.000",
        "1e-400", "-1e-400", "0e99999", "9007199254740993", "1e-99999999999999999999999"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_same_double(parsed(texts[i]), strtod(texts[i], NULL));
}

static void other_text_is_refused(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "",     ".",   "-",   "+-1", " 1", "1 ",    "1,5", "1.2.3", "1e",
        "0x10", "nan", "inf", "1e+", "e5", "1e1.5", ".e1", "1e309", "1e99999999999999999999999"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        double value = 7;
        assert_false(dti_parse_number(texts[i], &value));
        assert_same_double(value, 7);
    }
}

static void a_distant_digit_breaks_a_tie(void **state)
{
    (void)state;
    char text[2100];
    (void)snprintf(text, sizeof text, "9007199254740993.%02000d", 0);
    assert_same_double(parsed(text), 0x1p53);
    (void)snprintf(text, sizeof text, "9007199254740993.%02000d", 10);
    assert_same_double(parsed(text), 0x1p53 + 2);
    (void)snprintf(text, sizeof text, "0.%02000de2000", 25);
    assert_same_double(parsed(text), 25);
    (void)snprintf(text, sizeof text, "25%02000de-2000", 0);
    assert_same_double(parsed(text), 25);
}

static void a_decimal_comma_changes_nothing(void **state)
{
    assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
    known_values_have_known_text(state);
    other_text_is_refused(state);
    a_distant_digit_breaks_a_tie(state);
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_values_have_known_text),
        cmocka_unit_test(text_is_shortest_and_reads_back),
        cmocka_unit_test(every_decimal_form_is_read),
        cmocka_unit_test(other_text_is_refused),
        cmocka_unit_test(a_distant_digit_breaks_a_tie),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
