/* Growth with no limit on leaves. A worker finishes small subtrees alone, while they are in its
 * cache, and queues large ones for whoever is free. */
#include "grow/grow.h"

/* Values visited between reports of progress. */
#define REPORT_WORK 65536

static void grow_subtree(dti_task *task, dti_worker *worker);

static void queue_bud(dti_bud *bud, const dti_worker *worker)
{
    bud->next = NULL;
    bud->task.run = grow_subtree;
    dti_queue(worker, &bud->task);
}

/* The worker keeps the first of the new buds, which end at `rest`, and any that are small. */
static void share_buds(dti_bud *first, const dti_bud *rest, const dti_worker *worker)
{
    for (dti_bud **link = &first->next; *link != rest;) {
        dti_bud *bud = *link;
        if (dti_shares(worker, (int64_t)bud->count * bud->growth->features->count)) {
            *link = bud->next;
            queue_bud(bud, worker);
        } else {
            link = &bud->next;
        }
    }
}

static void grow_subtree(dti_task *task, dti_worker *worker)
{
    int64_t work = 0;
    int64_t rows_in_leaves = 0;
    for (dti_bud *waiting = (dti_bud *)task; waiting && !dti_stopped(worker);) {
        dti_bud *bud = waiting;
        dti_worker scope = *worker;
        dti_summary node;
        if (dti_describe_bud(bud, &node, &scope) && dti_choose_split(bud, &node, &scope)) {
            waiting = dti_split_bud(bud, &node, bud->next, &scope);
            if (waiting)
                share_buds(waiting, bud->next, worker);
        } else {
            waiting = bud->next;
            rows_in_leaves += bud->count;
        }
        work += (int64_t)bud->count * bud->growth->features->count;
        dti_drop_bud(bud, worker);
        if (work >= REPORT_WORK || !waiting) {
            dti_add_progress(worker, rows_in_leaves);
            dti_report_progress(worker);
            work = rows_in_leaves = 0;
        }
    }
}

void dti_grow_depth_first(dti_bud *root, const dti_worker *leader)
{
    queue_bud(root, leader);
    dti_finish_tasks(leader);
}
