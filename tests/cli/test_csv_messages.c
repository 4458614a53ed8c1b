/* What cannot be read safely is refused by name and line, and what is inferred is told. */
#include "command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void is_refused(void **state)
{
    const char *const *given = *state;
    refuses(train_on(given[0], given[1]), 1, given[2]);
}

static void is_noticed(void **state)
{
    const char *const *given = *state;
    assert_contains(succeeds(train_on(given[0], given[1])).err, given[2]);
}

#define REFUSED(name, ...)                                                                         \
    {                                                                                              \
#name, is_refused, NULL, NULL, (const char *[])                                            \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define NOTICED(name, ...)                                                                         \
    {                                                                                              \
#name, is_noticed, NULL, NULL, (const char *[])                                            \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static void dates_in_any_spelling_are_left_out(void **state)
{
    (void)state;
    const char *dates[] = {"2024-01-3%d",
                           "3%d/01/2024",
                           "1/3%d/24",
                           "3%d.01.2024",
                           "2024/1/3%d",
                           "3%d Jan 2024",
                           "\"January 3%d, 2024\"",
                           "3%d-Jan-24",
                           "2024013%d",
                           "2024-01-3%dT10:00:00Z",
                           "1/3%d/2024 9:30 PM",
                           "202%d-01",
                           "2024年1月3%d日",
                           "Tue Jan %d 10:00:00 UTC 2024",
                           "2024-01-0%dZ",
                           "2024-01-0%d+01:00",
                           "2024-01-0%d-0500",
                           "5/%d/2024 3 PM",
                           "2024010%d 10:00",
                           "2024-W0%d",
                           "2024010%d103000",
                           "2024010%d1030",
                           "0%dJAN2024:10:00:00",
                           "%d gennaio 2024",
                           "%d de março de 2024",
                           "%d января 2024 г."};
    for (size_t i = 0; i < sizeof dates / sizeof *dates; i++) {
        char row[64];
        snprintf(row, sizeof row, "%s,1,a\n", dates[i]);
        outcome run = succeeds(train_on(numbered_rows("when,x,y\n", row, 1, ""), ""));
        assert_contains(run.err, "left out 'when': it is a date");
    }
}

static void identifiers_are_left_out_unless_named(void **state)
{
    (void)state;
    const char *text = numbered_rows("PassengerId,name,paid,y\n", "%d,n%d,%d,a\n", 21, "");
    assert_contains(train_on(text, "--json").out, "\"features\": [\"paid\"]");
    assert_contains(train_on(text, "--json --numeric 1 --categorical name").out,
                    "\"features\": [\"PassengerId\", \"name\", \"paid\"]");
    text = numbered_rows("name,y\n", "n%d,a\n", 20, "");
    assert_contains(train_on(text, "--json").out, "\"features\": [\"name\"]");
}

static void consecutive_numbers_are_identifiers_under_loose_names(void **state)
{
    (void)state;
    const char *loose[] = {"orderid", "patientid",    "order_no", "EmployeeNumber",
                           "ID#",     "Unnamed: 0.1", "...1"};
    const char *plain[] = {"valid", "paid", "humid", "number_of_x"};
    char header[64];
    for (size_t i = 0; i < sizeof loose / sizeof *loose; i++) {
        snprintf(header, sizeof header, "%s,x,y\n", loose[i]);
        assert_contains(train_on(numbered_rows(header, "%d,1,a\n", 60, ""), "").err,
                        "it is an identifier");
        assert_contains(train_on(numbered_rows(header, "%d0,1,a\n", 60, ""), "").err,
                        "2 numeric features");
    }
    for (size_t i = 0; i < sizeof plain / sizeof *plain; i++) {
        snprintf(header, sizeof header, "%s,x,y\n", plain[i]);
        assert_contains(train_on(numbered_rows(header, "%d,1,a\n", 60, ""), "").err,
                        "2 numeric features");
    }
    assert_contains(train_on(numbered_rows("", "%d,1,a\n", 21, ""), "--no-header").err,
                    "left out 'column1': it is an identifier");
    assert_contains(train_on(numbered_rows("", "%d,1,a\n", 20, ""), "--no-header").err,
                    "2 numeric features");
}

static void a_common_word_among_measurements_is_refused(void **state)
{
    (void)state;
    const char *text = numbered_rows("age,y\n", "%d,a\nunknown,b\n", 30, "");
    refuses(train_on(text, ""), 1, "line 3: 'unknown' in column 'age' is not a number");
    assert_contains(train_on(text, "--missing unknown").err, "1 numeric feature: age");
}

static void numbers_with_units_are_refused(void **state)
{
    (void)state;
    refuses(train_on(numbered_rows("w,y\n", "%d kg,a\n", 30, ""), ""), 1, "numbers with a unit");
}

static void refuses_a_long_row(const char *start, char filler, const char *message)
{
    enum { SIZE = 3 << 20 };
    char *text = calloc(SIZE + 1, 1);
    assert_non_null(text);
    size_t length = (size_t)snprintf(text, SIZE, "%s", start);
    memset(text + length, filler, SIZE - length);
    outcome run = train_on(text, "");
    free(text);
    refuses(run, 1, message);
}

static void limits_are_stated(void **state)
{
    (void)state;
    refuses_a_long_row("x,y\n1,\"", 'a', "line 2: a field is over the limit of 1 MiB");
    refuses_a_long_row("x,y", ',', "line 1: the row is over the limit of 1,000,000 columns");
    refuses(train_on(numbered_rows("c,y\n", "%d,a\n", 1000001, ""), "--categorical c"), 1,
            "over the limit of 1000000 levels");
}

// clang-format off
COMMAND_TESTS(
    REFUSED(invalid_utf8, "x,y\n1,a\n2,\xE9\n", "", "line 3: the text is not valid UTF-8; name its encoding, as in --encoding"),
    REFUSED(wrong_encoding, "x,y\n1,a\n2,\xE9\n", "--encoding ascii", "line 3: the text is not valid in the encoding"),
    REFUSED(short_row, "x,z,y\n1,2,a\n1,a\n", "", "line 3: the row has 2 fields, but the header has 3"),
    REFUSED(long_row, "x,y\n\"1\n\",a\n1,5,a\n", "", "line 4: the row has 3 fields"),
    REFUSED(short_header, "c,y\nr1,u,a\nr2,v,b\nr3,w,b\n", "", "line 2: the row has 3 fields"),
    REFUSED(value_without_name, "x,y,\n1,a,\n1,5,a\n", "", "line 3: column 3 holds 'a' but has no name"),
    REFUSED(open_quote, "x,y\n1,a\n2,\"b\n3,c\n", "", "line 3: a quote is left open"),
    REFUSED(open_quote_before_another, "x,y\n1,\"a\n2,\"b\"\n", "", "line 2: a quote is left open"),
    REFUSED(same_names, "x,x ,y\n1,2,a\n", "", "columns 1 and 2 have the same name, 'x'"),
    REFUSED(empty_file, "", "", "the file is empty"),
    REFUSED(header_alone, "x,y\n", "", "no data rows"),
    REFUSED(header_of_numbers, "1,a\n2,b\n", "", "line 1: the first row looks like data"),
    REFUSED(header_of_levels, "u,a\nv,b\nu,b\nv,a\n", "", "--no-header"),
    REFUSED(header_repeated, "c,y\nu,a\nc,y\nv,b\n", "", "line 3: the header is repeated"),
    REFUSED(unknown_target, "income,approved\n1,a\n", "--target aproved", "the nearest is 'approved'"),
    REFUSED(target_number_too_high, "x,y\n1,a\n", "--target 3", "they run from 1 to 2"),
    REFUSED(one_column, "x y\n1 a\n", "", "--sep"),
    REFUSED(stray_word, "x,y\n1,a\n2,a\noops,b\n4,b\n", "", "line 4: 'oops' in column 'x' is not a number"),
    REFUSED(words_among_fractions, "x,y\n1.5,a\n-,a\n-,b\n3.5,b\n", "", "line 3: '-' in column 'x'"),
    REFUSED(some_with_units, "x,y\n10,a\n30 kg,a\n40 kg,b\n", "", "line 3: column 'x' holds numbers with a unit"),
    REFUSED(stray_word_in_target, "x,y\n1,0\n2,1\n3,0\n4,1\n5,l\n", "", "line 6: 'l' in column 'y'"),
    REFUSED(units_row, "x,y\nkg,\xC2\xB0" "C\n1,2.5\n2,3.5\n3,1\n", "", "line 2: 'kg'"),
    REFUSED(totals_row, "c,x,y\nu,1,2.5\nv,2,3\nTotal,3,5.5\n", "--drop c", "line 4: this looks like a totals row"),
    REFUSED(bare_totals_row, "x,y\n1,2.5\n2,3\n5,1\n8,6.5\n", "", "line 5: this looks like a totals row"),
    REFUSED(infinity, "x,y\n1,a\n-inf,b\n", "", "line 3: '-inf' in column 'x' is infinite"),
    REFUSED(overflow, "x,y\n1,a\n1e999,b\n", "", "line 3: '1e999' in column 'x' is infinite"),
    REFUSED(both_marks, "x;y\n1,5;a\n2,5;a\n3.5;b\n", "", "line 4: '3.5' in column 'x' does not fit"),
    REFUSED(two_currencies, "x,y\n$1,a\n€2,b\n", "", "line 3: the number in column 'x' is not in the same unit"),
    REFUSED(rupees, "x,y\nRs. 100,a\nRs. 200,b\n", "", "line 2: column 'x' holds amounts with a currency, such as 'Rs. 100'"),
    REFUSED(currency_codes, "x,y\nfree,a\nUSD10,a\n20 EUR,b\n", "", "line 3: column 'x' holds amounts with a currency"),
    REFUSED(title_like_a_short_header, "Report,2024\nx,z,y\n1,2,a\n3,4,b\n", "--header", "line 2: the row has 3 fields"),
    REFUSED(brackets, "x,y\n1,a\n(2),b\n", "", "line 3: '(2)' in column 'x' has brackets"),
    REFUSED(text_to_regress, "x,y\n1,a\n", "--task regress", "line 2: 'a' in column 'y' is not a number"),
    REFUSED(negative_weight, "x,w,y\n1,1,a\n\n2,-1,b\n", "--weights w", "line 4: the weight in column 'w' is negative"),
    REFUSED(negative_count, "x,w,y\n0,1,NA\n1,0,-2.5\n2,1,-1.5\n", "--weights w --criterion poisson", "line 4: the target is negative"),
    NOTICED(mixed_column, "doors,y\n2,a\n3,a\n4,b\n5more,b\n", "", "1 categorical feature: doors"),
    NOTICED(whole_targets_classify, "x,y\n1,0\n2,1.0\n3,1\n", "", "classification, 2 classes"),
    NOTICED(fractions_regress, "x,y\n1,0\n2,1.5\n", "", "target 'y': regression"),
    NOTICED(missing_target, "x,y\n1,a\n2,NA\n", "", "skipped 1 row with a missing target, the first on line 3"),
    NOTICED(similar_levels, "c,y\nNew York,a\nnew-york.,b\n", "", "'New York' and 'new-york.' differ only"),
    NOTICED(subtotal, "c,x,y\nu,1,a\nTotal,1,a\nv,2,b\n", "", "such as Total as data, the last on line 3"),
    NOTICED(two_separators, "a,b;y\n1,5;p\n", "", "using semicolons, and --sep overrides"),
    NOTICED(title, "Sizes\nx,y\n1,a\n", "", "skipped line 1 as a title: 'Sizes'"),
    NOTICED(years_as_names, "2023,2024,y\n1,2,a\n", "--header", "features: 2023, 2024"),
    NOTICED(serial_dates, "order_date,x,y\n45321,1,a\n", "", "left out 'order_date': it is a date"),
    NOTICED(amounts_to_date, "sales_to_date,Year to date,PaidToDate,y\n45321,10000,20000,a\n", "", "3 numeric features"),
    NOTICED(end_of_a_period, "to_date,x,y\n45321,1,a\n", "", "left out 'to_date': it is a date"),
    NOTICED(codes_are_not_dates_or_money, "a,b,c,d,y\nSKU10,3 bed 2,2024-Wide,5 x 2000,a\n", "", "4 categorical features"),
    NOTICED(title_of_two_cells, "Report,2024\nw,x,z,y\n0,1,2,a\n0,3,4,b\n", "", "skipped line 1 as a title"),
    NOTICED(time_of_day, "t,y\n18.00.00,a\n19:00,b\n", "", "1 categorical feature: t"),
    NOTICED(control_characters, "x\x1b[2J,y\n1,a\n", "", "x\\x1b[2J"),
    cmocka_unit_test(dates_in_any_spelling_are_left_out),
    cmocka_unit_test(identifiers_are_left_out_unless_named),
    cmocka_unit_test(consecutive_numbers_are_identifiers_under_loose_names),
    cmocka_unit_test(a_common_word_among_measurements_is_refused),
    cmocka_unit_test(numbers_with_units_are_refused),
    cmocka_unit_test(limits_are_stated))
// clang-format on
