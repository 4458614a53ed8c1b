/* A file as people really save it gives the same model as a clean one. */
#include "command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char clean[] = "size,café,y\n1.5,a,no\n-2.25,é,no\n1200,a,yes\n,é,yes\n";

static void assert_same_tree(const char *reference, const char *text, const char *flags)
{
    succeeds(train_on(reference, ""));
    char *expected = strdup(succeeds(dtree("export model.json")).out);
    succeeds(train_on(text, flags));
    assert_string_equal(succeeds(dtree("export model.json")).out, expected);
    free(expected);
}

static void assert_same_model(const char *text, const char *flags)
{
    succeeds(train_on(clean, ""));
    char *expected = read_file("model.json");
    succeeds(train_on(text, flags));
    char *actual = read_file("model.json");
    assert_string_equal(actual, expected);
    free(expected);
    free(actual);
}

static void reads_like_clean(void **state)
{
    const char *const *form = *state;
    assert_same_model(form[0], form[1]);
}

#define FORM(name, text, flags)                                                                    \
    {                                                                                              \
#name, reads_like_clean, NULL, NULL, (const char *[])                                      \
        {                                                                                          \
            text, flags                                                                            \
        }                                                                                          \
    }
#define ROWS "1.5,a,no\n-2.25,é,no\n1200,a,yes\n,é,yes\n"
#define WITH_NUMBERS(a, b, c, d) "size,café,y\n" a ",a,no\n" b ",é,no\n" c ",a,yes\n" d ",é,yes\n"

static void every_missing_word_is_missing(void **state)
{
    (void)state;
    const char *words[] = {"?", "NA", "n/a", "nan", "NULL", "#N/A", "#DIV/0!", "#value!", "\"\""};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        char text[100];
        snprintf(text, sizeof text, WITH_NUMBERS("1.5", "-2.25", "1200", "%s"), words[i]);
        assert_same_model(text, "");
    }
}

static void missing_flag_replaces_the_list(void **state)
{
    (void)state;
    assert_same_tree(clean, WITH_NUMBERS("1.5", "-2.25", "1200", "-200.0"), "--missing=-200,none");
    succeeds(train_on("c,y\nNA,a\nNone,b\n-,c\n", "--missing=-"));
    assert_string_equal(predict_on("c\nNA\nNone\n-\n", "").out, "prediction\na\nb\nc\n");
}

static void none_is_a_value(void **state)
{
    (void)state;
    succeeds(train_on("c,y\nNone,a\nNA,b\n", ""));
    assert_string_equal(predict_on("c\nNone\n?\n", "").out, "prediction\na\nb\n");
}

static void percent_signs_are_read_as_told(void **state)
{
    (void)state;
    const char *text = "x,y\n7%,a\n45.5%,b\n";
    refuses(train_on(text, ""), 1, "line 2: '7%' in column 'x' has a percent sign");
    assert_same_tree("x,y\n7,a\n45.5,b\n", text, "--percent number");
    assert_same_tree("x,y\n0.07,a\n0.455,b\n", text, "--percent fraction");
    assert_string_equal(predict_on("x\n10%\n40%\n", "").out, "prediction\na\nb\n");
    assert_string_equal(predict_on("x\n0.1\n0.4\n", "").out, "prediction\na\nb\n");
    refuses(predict_on("x\n10%\n0.4\n", ""), 1, "not in the same unit");
}

static void decimal_flag_settles_an_ambiguous_number(void **state)
{
    (void)state;
    const char *text = "x;y\n1.234;a\n5.678;b\n";
    refuses(train_on(text, ""), 1, "line 2: '1.234' in column 'x' may hold a thousands separator");
    assert_same_tree("x,y\n1234,a\n5678,b\n", text, "--decimal comma");
    assert_same_tree("x,y\n1.234,a\n5.678,b\n", text, "--decimal point");
    refuses(train_on("x,y\n\"1,234\",a\n5,b\n", ""), 1, "--decimal");
}

static void utf16_is_read_when_named(void **state)
{
    (void)state;
    static const char text[] = "\xFF\xFEx\0,\0y\0\n\0\x31\0,\0\xE9\0\n\0";
    write_bytes("wide.csv", text, sizeof text - 1);
    refuses(dtree("train wide.csv"), 1, "--encoding utf-16");
    assert_contains(succeeds(dtree("train wide.csv --encoding utf-16 --json")).out, "[\"é\"]");
}

static void a_quote_within_a_field_is_itself(void **state)
{
    (void)state;
    assert_same_tree("c,y\n\"5\"\" disk\",a\ntape,b\n", "c,y\n5\" disk,a\ntape,b\n", "");
}

static void rows_cross_blocks_whole(void **state)
{
    (void)state;
    succeeds(train_on("x,y\n1,a\n2,b\n", ""));
    const char *text = numbered_rows("x,note\r\n", "%d,\"é\r\né\"\r\n", 150000, "oops,z\r\n");
    refuses(predict_on(text, ""), 1, "line 300002: 'oops'");
    refuses(predict_on(text, "--encoding utf-8"), 1, "line 300002: 'oops'");
}

/* A full regression tree gives each target back, so the output shows what was read. */
static void numbers_are_correctly_rounded(void **state)
{
    (void)state;
    enum { COUNT = 3000 };
    static const char *const hard[] = {"9007199254740993",
                                       "9007199254740993.0001",
                                       "1e23",
                                       "0.1",
                                       "8.41e21",
                                       "4503599627370497.5",
                                       "0.000000000000000000001234",
                                       "123456789012345678901234567890",
                                       "+.5E+1",
                                       "007"};
    static char texts[COUNT][40];
    FILE *file = fopen("data.csv", "w");
    assert_non_null(file);
    fputs("x,y\n", file);
    uint64_t draw = 1;
    for (size_t i = 0; i < COUNT; i++) {
        draw = draw * 6364136223846793005U + 1442695040888963407U;
        if (i < sizeof hard / sizeof *hard)
            snprintf(texts[i], sizeof texts[i], "%s", hard[i]);
        else
            snprintf(texts[i], sizeof texts[i], "%s%llue%d", i % 2 ? "-" : "",
                     (unsigned long long)(draw >> i % 16), (int)(i % 47) - 30);
        fprintf(file, "%zu,%s\n", i, texts[i]);
    }
    assert_int_equal(fclose(file), 0);
    succeeds(dtree("train data.csv -o model.json"));
    char *at = strchr(succeeds(dtree("predict model.json data.csv")).out, '\n');
    for (size_t i = 0; i < COUNT; i++)
        assert_same_double(strtod(at, &at), strtod(texts[i], NULL));
}

// clang-format off
COMMAND_TESTS(
    FORM(semicolons, "size;café;y\n1.5;a;no\n-2.25;é;no\n1200;a;yes\n;é;yes\n", ""),
    FORM(tabs, "size\tcafé\ty\n1.5\ta\tno\n-2.25\té\tno\n1200\ta\tyes\n\té\tyes\n", ""),
    FORM(named_separator, "size:café:y\n1.5:a:no\n-2.25:é:no\n1200:a:yes\n:é:yes\n", "--sep :"),
    FORM(decimal_commas, "size;café;y\n1,5;a;no\n-2,25;é;no\n1.200;a;yes\n;é;yes\n", ""),
    FORM(quoted_decimal_commas, WITH_NUMBERS("\"1,5\"", "\"-2,25\"", "1200", ""), ""),
    FORM(mixed_line_ends, "size,café,y\r\n1.5,a,no\r-2.25,é,no\n1200,a,yes\r\n,é,yes", ""),
    FORM(byte_order_mark, "\xEF\xBB\xBF\"size\",café,y\n" ROWS, ""),
    FORM(quoted_fields, "\"size\",\"café\",\"y\"\n\"1.5\",\"a\",\"no\"\n-2.25,é,no\n1200,a,yes\n\"\",é,yes\n", ""),
    FORM(spaces, " size , \"café\t\" ,y\xC2\xA0\n 1.5 , a , no \n-2.25,é,no\n1200,a,yes\n ,é,yes\n", ""),
    FORM(blank_rows, "\nsize,café,y\n\n1.5,a,no\n,,\n  \n-2.25,é,no\n1200,a,yes\n,é,yes\n,,\n\n", ""),
    FORM(empty_last_columns, "size,café,y,,\n1.5,a,no,,\n-2.25,é,no,\n1200,a,yes\n,é,yes,,,\n", ""),
    FORM(sep_line, "sep=,\nsize,café,y\n" ROWS, ""),
    FORM(title, "Sizes\nsize,café,y\n" ROWS, ""),
    FORM(padded_titles, "Sizes,,\nExported:,2024-01-31,\n,,\nsize,café,y\n" ROWS, ""),
    FORM(comment, "# one, two, three, four\nsize,café,y\n" ROWS, ""),
    FORM(exponents, WITH_NUMBERS("15e-1", "-2.25E+00", "1.2e3", ""), ""),
    FORM(thousands_commas, WITH_NUMBERS("1.5", "-2.25", "\"1,200.00\"", ""), ""),
    FORM(thousands_spaces, WITH_NUMBERS("1.5", "-2.25", "1\xC2\xA0" "200", ""), ""),
    FORM(currency, WITH_NUMBERS("$1.50", "-$2.25", "\"$1,200\"", ""), ""),
    FORM(minus_sign, WITH_NUMBERS("+1.5", "−2.25", "01200", ""), ""),
    FORM(full_width_digits, WITH_NUMBERS("１．５", "－２.２５", "１２００", ""), ""),
    FORM(decomposed_accents, "size,cafe\xCC\x81,y\n1.5,a,no\n-2.25,e\xCC\x81,no\n1200,a,yes\n,é,yes\n", ""),
    FORM(named_encoding, "size,caf\xE9,y\n1.5,a,no\n-2.25,\xE9,no\n1200,a,yes\n,\xE9,yes\n", "--encoding latin1"),
    FORM(row_without_target, "size,café,y\n7,z,\n" ROWS, ""),
    FORM(unnamed_index, ",size,café,y\n0,1.5,a,no\n1,-2.25,é,no\n2,1200,a,yes\n3,,é,yes\n", ""),
    cmocka_unit_test(every_missing_word_is_missing),
    cmocka_unit_test(missing_flag_replaces_the_list),
    cmocka_unit_test(none_is_a_value),
    cmocka_unit_test(percent_signs_are_read_as_told),
    cmocka_unit_test(decimal_flag_settles_an_ambiguous_number),
    cmocka_unit_test(utf16_is_read_when_named),
    cmocka_unit_test(a_quote_within_a_field_is_itself),
    cmocka_unit_test(rows_cross_blocks_whole),
    cmocka_unit_test(numbers_are_correctly_rounded))
// clang-format on
