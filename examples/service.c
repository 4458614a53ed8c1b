/* A scoring service: threads answer requests with reasons, while new models are swapped in.
 *
 *     dtree train examples/data/loan12.csv --max-depth 1 -o old.json
 *     dtree train examples/data/loan12.csv --max-depth 2 -o new.json
 *     ./service old.json new.json
 *
 * A worker holds a reference to one model for a whole request, and scores it outside the lock. So a
 * swap waits for no request, and the old model is freed by whoever lets go of it last. */
#include <dtree.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORKERS = 4, REQUESTS = 3, FEATURES = 5, CLASSES = 2, MOST_STEPS = 32 };

static const char *const fields[FEATURES] = {"income", "credit_score", "loan", "employment",
                                             "previous_default"};
static const char *const requests[REQUESTS][FEATURES] = {{"31", "600", "11", "Salaried", "No"},
                                                         {"80", "710", "40", "Business", "Yes"},
                                                         {"64", "", "26", "Retired", "No"}};

typedef struct model {
    dt_tree *tree;
    int references; /* under the service's lock */
} model;

typedef struct reply {
    char text[1024];
    size_t length;
} reply;

typedef struct service {
    /* Encoded once, by the first model. They suit every model that has its fingerprint. */
    double rows[REQUESTS][FEATURES];
    uint64_t fingerprint;

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t replied;
    model *current;
    reply replies[REQUESTS]; /* the latest to each request */
    int next_request;
    bool stopping;
} service;

/* ---- One request: no lock and no allocation ---- */

static int32_t append(void *context, const void *bytes, size_t size)
{
    reply *out = context;
    if (size > sizeof out->text - out->length)
        return 1;
    memcpy(out->text + out->length, bytes, size);
    out->length += size;
    return 0;
}

static int32_t append_text(reply *out, const char *text)
{
    return append(out, text, strlen(text));
}

static bool give_reasons(const dt_tree *tree, const dt_step *path, int64_t steps, reply *out)
{
    for (int64_t i = 1; i < steps; i++)
        if (append_text(out, i == 1 ? ", because " : " and ") ||
            dt_tree_condition(tree, path[i].node, append, out, NULL) ||
            (path[i - 1].reading != DT_READ_KNOWN && append_text(out, " (assumed)")))
            return false;
    return true;
}

static reply answer(const dt_tree *tree, const double *row)
{
    dt_step path[MOST_STEPS];
    int64_t steps = 0;
    dt_node leaf;
    dt_error err = {DT_OK, "the reply is too long"};
    reply out = {"", 0};
    if (dt_explain(tree, row, FEATURES, path, MOST_STEPS, &steps, NULL, 0, &err) ||
        dt_tree_node(tree, path[steps - 1].node, &leaf, &err) ||
        append_text(&out, dt_tree_class_name(tree, leaf.predicted_class)) ||
        !give_reasons(tree, path, steps, &out))
        out.length = (size_t)snprintf(out.text, sizeof out.text, "error: %s", err.message);
    return out;
}

/* ---- Sharing a model between threads ---- */

/* The caller holds the lock, or is the only thread left. */
static void release(model *held)
{
    if (held && --held->references == 0) {
        dt_tree_free(held->tree);
        free(held);
    }
}

/* The requests come round again and again, as a stand-in for steady traffic. */
static void *work(void *context)
{
    service *s = context;
    pthread_mutex_lock(&s->lock);
    while (!s->stopping) {
        int request = s->next_request;
        s->next_request = (request + 1) % REQUESTS;
        model *held = s->current;
        held->references++;
        pthread_mutex_unlock(&s->lock);

        reply out = answer(held->tree, s->rows[request]);

        pthread_mutex_lock(&s->lock);
        if (held == s->current) {
            s->replies[request] = out;
            pthread_cond_signal(&s->replied);
        }
        release(held);
    }
    pthread_mutex_unlock(&s->lock);
    return NULL;
}

/* Returns why the tree cannot serve, or NULL. The first tree sets the schema. */
static const char *check(service *s, const dt_tree *tree, dt_error *err)
{
    if (dt_tree_class_count(tree) != CLASSES || dt_tree_depth(tree) >= MOST_STEPS)
        return "it is not a shallow tree of two classes";
    if (s->current)
        return dt_tree_fingerprint(tree) == s->fingerprint ? NULL : "its fingerprint differs";
    for (int i = 0; i < REQUESTS; i++)
        if (dt_encode_row(tree, fields, requests[i], FEATURES, s->rows[i], FEATURES, err))
            return err->message;
    s->fingerprint = dt_tree_fingerprint(tree);
    return NULL;
}

/* Loads and checks outside the lock. A model that is refused leaves the current one serving. */
static void offer(service *s, const char *path)
{
    dt_error err;
    dt_tree *tree = NULL;
    const char *problem =
        dt_tree_load(&tree, path, NULL, &err) ? err.message : check(s, tree, &err);
    model *offered = problem ? NULL : malloc(sizeof *offered);
    if (!offered) {
        printf("refused %s: %s\n", path, problem ? problem : "out of memory");
        dt_tree_free(tree);
        return;
    }
    *offered = (model){tree, 1};
    pthread_mutex_lock(&s->lock);
    release(s->current);
    s->current = offered;
    pthread_mutex_unlock(&s->lock);
    printf("serving %s\n", path);
}

/* Waits for a fresh reply to each request, and prints it. */
static void show_replies(service *s)
{
    for (int i = 0; i < REQUESTS; i++) {
        pthread_mutex_lock(&s->lock);
        s->replies[i].length = 0;
        while (s->replies[i].length == 0)
            pthread_cond_wait(&s->replied, &s->lock);
        reply latest = s->replies[i];
        pthread_mutex_unlock(&s->lock);
        printf("  request %d: %.*s\n", i, (int)latest.length, latest.text);
    }
}

int main(int argc, char **argv)
{
    static service s = {.lock = PTHREAD_MUTEX_INITIALIZER, .replied = PTHREAD_COND_INITIALIZER};
    if (argc < 2) {
        fputs("usage: service MODEL [NEW_MODEL...]\n", stderr);
        return 2;
    }
    offer(&s, argv[1]);
    if (!s.current)
        return 1;

    pthread_t workers[WORKERS];
    int started = 0;
    while (started < WORKERS && pthread_create(&workers[started], NULL, work, &s) == 0)
        started++;
    if (started == 0) {
        fputs("no thread could start\n", stderr);
    } else {
        show_replies(&s);
        for (int i = 2; i < argc; i++) {
            offer(&s, argv[i]);
            show_replies(&s);
        }
    }

    pthread_mutex_lock(&s.lock);
    s.stopping = true;
    pthread_mutex_unlock(&s.lock);
    for (int i = 0; i < started; i++)
        pthread_join(workers[i], NULL);
    release(s.current);
    return started == 0;
}
