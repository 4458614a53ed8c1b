/* Threads that live for one library call. They share two kinds of work:
 *
 *   a task is queued, and taken whole by the next free worker;
 *   a loop belongs to the worker that starts it, and workers with no task join in.
 *
 * Near the root of a tree there are few tasks and the loops keep everyone busy; further down it is
 * the other way round. Each task, and each item of a loop, gets a scratch scope of its own. */
#ifndef DTREE_CORE_TEAM_H
#define DTREE_CORE_TEAM_H

#include "core/worker.h"

typedef struct dti_team dti_team;

typedef struct dti_team_plan {
    int32_t threads;         /* 0 for every CPU that this process may use */
    int64_t work;            /* in values visited, like every amount of work */
    int64_t min_shared_work; /* less than this is not worth waking a thread for */
    dt_progress_fn progress;
    void *progress_context;
    bool stops_softly; /* the callback only asks for an early result; see dti_asked_to_stop */
} dti_team_plan;

/* Starts a team and makes *leader its calling thread. Threads that cannot be started are done
 * without. Returns false, with nothing to end, if memory fails. */
bool dti_team_start(dti_worker *leader, const dti_heap *like, const dti_team_plan *plan);

/* Joins the threads, frees their scratch memory, and reports why they stopped, if they did. */
dt_status dti_team_end(const dti_worker *leader, dt_error *err);

int32_t dti_team_size(const dti_worker *worker);

/* Whether other threads may take part in this much work. */
bool dti_shares(const dti_worker *worker, int64_t work);

/* Guards whatever the items of a loop, or two tasks, both write. */
void dti_lock(const dti_worker *worker);
void dti_unlock(const dti_worker *worker);

/* Memory that outlives a scope, and that any worker may give back. A failure stops the team. */
void *dti_shared_alloc(const dti_worker *worker, int64_t count, size_t item_size);
void dti_shared_free(const dti_worker *worker, void *block);

/* Runs items 0 to count - 1, in any order, unless the team stops. Loops do not nest. */
typedef void dti_item_fn(void *context, int32_t item, dti_worker *worker);
void dti_loop(const dti_worker *worker, int32_t count, int64_t work, dti_item_fn *run,
              void *context);

/* A loop over the ranges of at most `step` that make up 0 to count - 1. */
typedef void dti_range_fn(void *context, int32_t begin, int32_t end, dti_worker *worker);
void dti_loop_ranges(const dti_worker *worker, int32_t count, int32_t step, int64_t work,
                     dti_range_fn *run, void *context);

/* The head of a caller's larger struct. The task queued last is taken first. */
typedef struct dti_task {
    struct dti_task *next;
    void (*run)(struct dti_task *task, dti_worker *worker);
} dti_task;

void dti_queue(const dti_worker *worker, dti_task *task);

/* The leader works until every queued task is done, or dropped because the team has stopped. */
void dti_finish_tasks(const dti_worker *leader);

/* Progress is counted in units, of which the whole call has `total`. */
void dti_expect_progress(const dti_worker *leader, int64_t total);
void dti_add_progress(const dti_worker *worker, int64_t units);

/* On the calling thread, tells the host how far the work has come, and lets it cancel. */
void dti_report_progress(const dti_worker *worker);

bool dti_asked_to_stop(const dti_worker *worker);

#endif
