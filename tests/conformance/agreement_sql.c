/* Running the SQL export in SQLite and PostgreSQL. Values go in as parameters and as COPY data, so
 * they do not share the export's quoting. The query reads a view that keeps the rows in order. */
#include "agreement.h"
#include "support/random_tree.h"

#include <math.h>
#include <postgresql/libpq-fe.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#define TABLE "new \"rows\"; --"
#define QUOTED_TABLE "\"new \"\"rows\"\"; --\""

static char *query_of(const exam *e)
{
    return tree_as_text(e->tree, DT_FORMAT_SQL, (const char *[]){"table", TABLE, NULL});
}

/* For sqlite3_free. */
static char *create_statement(const exam *e)
{
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendall(text, "CREATE TEMPORARY TABLE given (place INTEGER");
    for (int32_t i = 0; i < e->features; i++)
        sqlite3_str_appendf(text, ", \"%w\" %s", dt_tree_feature_name(e->tree, i),
                            dt_tree_level_count(e->tree, i) < 0 ? "DOUBLE PRECISION" : "TEXT");
    sqlite3_str_appendall(text, "); CREATE TEMPORARY VIEW " QUOTED_TABLE
                                " AS SELECT * FROM given ORDER BY place");
    return sqlite3_str_finish(text);
}

/* NULL for a numeric feature. A code that is no level stands for a name that is none. */
static const char *level_of(const exam *e, int32_t feature, double code)
{
    int32_t count = dt_tree_level_count(e->tree, feature);
    if (count < 0)
        return NULL;
    bool known = code >= 0 && code < count && code == floor(code);
    return known ? dt_tree_level_name(e->tree, feature, (int32_t)code) : "never seen";
}

static void check_sqlite(sqlite3 *database, int status, int wanted)
{
    if (status != wanted)
        fail_msg("SQLite: status %d, %s", status, sqlite3_errmsg(database));
}

static sqlite3_stmt *prepare(sqlite3 *database, const char *text)
{
    sqlite3_stmt *statement = NULL;
    check_sqlite(database, sqlite3_prepare_v2(database, text, -1, &statement, NULL), SQLITE_OK);
    return statement;
}

static void fill_sqlite(sqlite3 *database, const exam *e)
{
    char *create = create_statement(e);
    check_sqlite(database, sqlite3_exec(database, create, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_free(create);
    sqlite3_str *builder = sqlite3_str_new(NULL);
    sqlite3_str_appendall(builder, "INSERT INTO given VALUES (?");
    for (int32_t i = 0; i < e->features; i++)
        sqlite3_str_appendall(builder, ", ?");
    sqlite3_str_appendall(builder, ")");
    char *text = sqlite3_str_finish(builder);
    sqlite3_stmt *insert = prepare(database, text);
    for (int32_t row = 0; row < e->rows; row++) {
        for (int32_t i = 0; i < e->features; i++) {
            double value = exam_row(e, row)[i];
            const char *level = level_of(e, i, value);
            if (isnan(value))
                sqlite3_bind_null(insert, i + 2);
            else if (level)
                sqlite3_bind_text(insert, i + 2, level, -1, SQLITE_STATIC);
            else
                sqlite3_bind_double(insert, i + 2, value);
        }
        sqlite3_bind_int(insert, 1, row);
        check_sqlite(database, sqlite3_step(insert), SQLITE_DONE);
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    sqlite3_free(text);
}

void examine_sqlite(const exam *e)
{
    sqlite3 *database = NULL;
    assert_int_equal(sqlite3_open(":memory:", &database), SQLITE_OK);
    fill_sqlite(database, e);
    char *query = query_of(e);
    sqlite3_stmt *select = prepare(database, query);
    assert_string_equal(sqlite3_column_name(select, 0), "prediction");
    for (int32_t row = 0; row < e->rows; row++) {
        check_sqlite(database, sqlite3_step(select), SQLITE_ROW);
        assert_int_equal(sqlite3_column_type(select, 0), e->classes ? SQLITE_TEXT : SQLITE_FLOAT);
        if (e->classes)
            expect_class(e, "SQLite", row,
                         dt_tree_find_class(e->tree, (const char *)sqlite3_column_text(select, 0)));
        else
            expect_estimate(e, "SQLite", row, (double[]){sqlite3_column_double(select, 0)});
    }
    check_sqlite(database, sqlite3_step(select), SQLITE_DONE);
    sqlite3_finalize(select);
    sqlite3_close(database);
    free(query);
}

static PGresult *check_postgres(PGresult *result, ExecStatusType wanted)
{
    if (PQresultStatus(result) != wanted)
        fail_msg("PostgreSQL: %s", PQresultErrorMessage(result));
    return result;
}

static void put_copy_cell(FILE *out, double value, const char *level)
{
    if (isnan(value))
        fputs("\\N", out);
    else if (!level)
        fprintf(out, "%.17g", value);
    else
        for (; *level; level++)
            fprintf(out, "\\%03o", (unsigned char)*level);
}

static void fill_postgres(PGconn *server, const exam *e)
{
    char *create = create_statement(e);
    PQclear(check_postgres(PQexec(server, create), PGRES_COMMAND_OK));
    sqlite3_free(create);
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    for (int32_t row = 0; row < e->rows; row++) {
        fprintf(out, "%d\t", row);
        for (int32_t i = 0; i < e->features; i++) {
            put_copy_cell(out, exam_row(e, row)[i], level_of(e, i, exam_row(e, row)[i]));
            fputc(i + 1 < e->features ? '\t' : '\n', out);
        }
    }
    assert_int_equal(fclose(out), 0);
    PQclear(check_postgres(PQexec(server, "COPY given FROM STDIN"), PGRES_COPY_IN));
    assert_int_equal(PQputCopyData(server, text, (int)size), 1);
    assert_int_equal(PQputCopyEnd(server, NULL), 1);
    PQclear(check_postgres(PQgetResult(server), PGRES_COMMAND_OK));
    free(text);
}

void examine_postgres(const exam *e)
{
    const char *folder = getenv("DTREE_POSTGRES");
    assert_true(folder && folder[0] == '/');
    PGconn *server = PQsetdbLogin(folder, NULL, NULL, NULL, "postgres", "dtree", NULL);
    if (PQstatus(server) != CONNECTION_OK)
        fail_msg("PostgreSQL: %s", PQerrorMessage(server));
    fill_postgres(server, e);
    char *query = query_of(e);
    PGresult *result = check_postgres(PQexec(server, query), PGRES_TUPLES_OK);
    assert_string_equal(PQfname(result, 0), "prediction");
    assert_int_equal(PQntuples(result), e->rows);
    for (int32_t row = 0; row < e->rows; row++) {
        assert_false(PQgetisnull(result, row, 0));
        const char *text = PQgetvalue(result, row, 0);
        if (e->classes)
            expect_class(e, "PostgreSQL", row, dt_tree_find_class(e->tree, text));
        else
            expect_estimate(e, "PostgreSQL", row, (double[]){strtod(text, NULL)});
    }
    PQclear(result);
    PQfinish(server);
    free(query);
}
