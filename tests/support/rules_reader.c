/* A parser and an evaluator for the rules export. */
#include "rules_reader.h"

#include "check.h"
#include "core/number.h"
#include "table.h"
#include "tree/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct clause {
    int32_t feature;
    double above, at_most; /* NaN for no bound */
    int32_t first_level, level_count;
    bool negated, only_missing, may_be_missing;
} clause;

typedef struct rule {
    int32_t first_clause, end_clause;
    double prediction;
} rule;

struct rule_set {
    rule *rules;
    clause *clauses;
    int32_t *levels;
    int32_t rule_count, clause_count, level_count, feature_count;
    struct mentions {
        int32_t count;
        bool *named; /* for each level, whether any rule names it; NULL for a number */
    } * features;
};

typedef struct parser {
    const char *at;
    char *word;
    const dti_schema *schema;
    rule_set *set;
} parser;

static bool take(parser *p, const char *text)
{
    bool found = strncmp(p->at, text, strlen(text)) == 0;
    p->at += found ? strlen(text) : 0;
    return found;
}

static void expect(parser *p, const char *text)
{
    if (!take(p, text))
        fail_msg("expected '%s' at: %.80s", text, p->at);
}

/* The four digits of a \u escape, as UTF-8. */
static char *read_code(parser *p, char *out)
{
    char digits[5] = "";
    memcpy(digits, p->at, 4);
    p->at += 4;
    unsigned long code = strtoul(digits, NULL, 16);
    if (code >= 0x800) {
        *out++ = (char)(0xE0 | code >> 12);
        *out++ = (char)(0x80 | (code >> 6 & 0x3F));
    } else if (code >= 0x80) {
        *out++ = (char)(0xC0 | code >> 6);
    }
    *out++ = (char)(code < 0x80 ? code : 0x80 | (code & 0x3F));
    return out;
}

static const char *read_word(parser *p)
{
    bool quoted = take(p, "\"");
    char *out = p->word;
    while (!strchr(quoted ? "\"\n" : " ,;(){}\n", *p->at)) {
        if (take(p, "\\u")) {
            out = read_code(p, out);
        } else {
            (void)take(p, "\\");
            *out++ = *p->at++;
        }
    }
    *out = '\0';
    expect(p, quoted ? "\"" : "");
    return p->word;
}

static double number_of(const char *word)
{
    double value = 0;
    assert_true(dti_parse_number(word, &value));
    return value;
}

static int32_t index_of(const dti_names *names, const char *word)
{
    int32_t index = dti_names_find(names, word);
    assert_true(index >= 0);
    return index;
}

static void read_level(parser *p, clause *c)
{
    int32_t level = index_of(&p->schema->features[c->feature].levels, read_word(p));
    p->set->levels[p->set->level_count++] = level;
    p->set->features[c->feature].named[level] = true;
    c->level_count++;
}

static void read_test(parser *p, clause *c)
{
    if (take(p, " <= ")) {
        c->at_most = number_of(read_word(p));
    } else if (take(p, " > ")) {
        c->above = number_of(read_word(p));
    } else if (take(p, " = ")) {
        read_level(p, c);
    } else if (take(p, " is missing")) {
        c->only_missing = c->may_be_missing = true;
    } else if (!take(p, " is present")) {
        c->negated = take(p, " not");
        expect(p, " in {");
        while (!take(p, "}")) {
            expect(p, c->level_count > 0 ? ", " : "");
            read_level(p, c);
        }
    }
}

static clause *clause_on(const rule_set *set, const rule *r, int32_t feature)
{
    for (int32_t i = r->first_clause; i < set->clause_count; i++)
        if (set->clauses[i].feature == feature)
            return &set->clauses[i];
    return NULL;
}

static void read_clause(parser *p, const rule *r)
{
    clause c = {.above = NAN, .at_most = NAN, .first_level = p->set->level_count};
    bool bracketed = c.may_be_missing = take(p, "(");
    const char *word = read_word(p);
    if (take(p, " < ")) {
        c.above = number_of(word);
        word = read_word(p);
    }
    c.feature = index_of(&p->schema->feature_names, word);
    assert_null(clause_on(p->set, r, c.feature));
    read_test(p, &c);
    expect(p, bracketed ? " or missing)" : "");
    p->set->clauses[p->set->clause_count++] = c;
}

static void read_notes(parser *p, const rule *r)
{
    expect(p, " (support ");
    p->at += strcspn(p->at, ";");
    expect(p, "; ");
    p->at += strcspn(p->at, ";)");
    for (bool more = take(p, "; may be missing: "); more; more = take(p, ", ")) {
        clause *c = clause_on(p->set, r, index_of(&p->schema->feature_names, read_word(p)));
        assert_non_null(c);
        c->may_be_missing = true;
    }
    expect(p, ")\n");
}

static void read_rule(parser *p)
{
    rule r = {.first_clause = p->set->clause_count};
    if (!take(p, "always ")) {
        expect(p, "if ");
        do
            read_clause(p, &r);
        while (take(p, " and "));
        expect(p, " then ");
    }
    r.end_clause = p->set->clause_count;
    assert_string_equal(read_word(p), p->schema->target_name);
    expect(p, " = ");
    const dti_names *classes = &p->schema->classes;
    r.prediction = classes->count > 0 ? index_of(classes, read_word(p)) : number_of(read_word(p));
    read_notes(p, &r);
    p->set->rules[p->set->rule_count++] = r;
}

rule_set *rules_read(const char *text, const dt_tree *tree)
{
    /* A level takes at least 3 bytes, a clause 8 and a rule 32. */
    int64_t size = (int64_t)strlen(text);
    rule_set *set = zeroed(1, sizeof *set);
    set->rules = zeroed(size / 32 + 1, sizeof *set->rules);
    set->clauses = zeroed(size / 8 + 1, sizeof *set->clauses);
    set->levels = zeroed(size / 3 + 1, sizeof *set->levels);
    set->feature_count = tree->schema.feature_names.count;
    set->features = zeroed(set->feature_count, sizeof *set->features);
    for (int32_t i = 0; i < set->feature_count; i++) {
        int32_t count = set->features[i].count = tree->schema.features[i].levels.count;
        if (tree->schema.features[i].categorical)
            set->features[i].named = zeroed(count + 1, sizeof(bool));
    }
    parser p = {text, zeroed(size + 1, 1), &tree->schema, set};
    while (*p.at)
        read_rule(&p);
    free(p.word);
    return set;
}

void rules_free(rule_set *rules)
{
    for (int32_t i = 0; i < rules->feature_count; i++)
        free(rules->features[i].named);
    free(rules->features);
    free(rules->levels);
    free(rules->clauses);
    free(rules->rules);
    free(rules);
}

int32_t rules_count(const rule_set *rules)
{
    return rules->rule_count;
}

/* A level that no rule names counts as missing. */
static bool is_missing(const struct mentions *feature, double value)
{
    if (!feature->named)
        return isnan(value);
    return !(value >= 0 && value < feature->count && value == floor(value) &&
             feature->named[(int32_t)value]);
}

static bool holds(const rule_set *set, const clause *c, double value)
{
    if (is_missing(&set->features[c->feature], value))
        return c->may_be_missing;
    if (c->only_missing)
        return false;
    if (!set->features[c->feature].named)
        return !(value <= c->above || value > c->at_most);
    for (int32_t i = 0; i < c->level_count; i++)
        if (set->levels[c->first_level + i] == value)
            return !c->negated;
    return c->negated;
}

double rules_predict(const rule_set *rules, const double *row)
{
    int32_t fired = 0;
    double prediction = NAN;
    for (const rule *r = rules->rules; r < rules->rules + rules->rule_count; r++) {
        const clause *c = rules->clauses + r->first_clause;
        const clause *end = rules->clauses + r->end_clause;
        while (c < end && holds(rules, c, row[c->feature]))
            c++;
        if (c == end) {
            fired++;
            prediction = r->prediction;
        }
    }
    assert_int_equal(fired, 1);
    return prediction;
}
