#include "core/team.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/pool.h"
#include "core/threads.h"

typedef struct shared_loop {
    struct shared_loop *next;
    dti_item_fn *run;
    void *context;
    int32_t count;
    _Atomic int32_t claimed;
    int32_t helpers; /* workers inside it, its owner aside */
} shared_loop;

typedef struct member {
    dti_heap heap;
    dti_chunk no_chunk; /* an empty head for the list of chunks */
    dti_worker worker;
    dti_thread thread;
} member;

/* The monitor guards pool, tasks, loops, unfinished and ending. */
struct dti_team {
    dti_block_pool pool; /* whose heap also holds the team */
    dti_monitor monitor;
    dti_team_plan plan;
    _Atomic dt_status status;
    _Atomic bool asked_to_stop;

    dti_task *tasks;
    shared_loop *loops;
    int64_t unfinished;
    bool ending;
    int64_t progress_total, progress_done;
    bool threaded; /* fixed before any thread starts */
    int32_t size;
    member members[];
};

int32_t dti_team_size(const dti_worker *worker)
{
    return worker->team->size;
}

bool dti_shares(const dti_worker *worker, int64_t work)
{
    return worker->team->threaded && work >= worker->team->plan.min_shared_work;
}

void dti_lock(const dti_worker *worker)
{
    if (worker->team->threaded)
        dti_monitor_enter(&worker->team->monitor);
}

void dti_unlock(const dti_worker *worker)
{
    if (worker->team->threaded)
        dti_monitor_leave(&worker->team->monitor);
}

static void wake_and_unlock(const dti_worker *worker)
{
    dti_unlock(worker);
    if (worker->team->threaded)
        dti_monitor_wake_all(&worker->team->monitor);
}

void *dti_shared_alloc(const dti_worker *worker, int64_t count, size_t item_size)
{
    dti_lock(worker);
    void *block = dti_pool_take(&worker->team->pool, count, item_size);
    dti_unlock(worker);
    if (!block)
        dti_stop(worker, DT_ERR_MEMORY);
    return block;
}

void dti_shared_free(const dti_worker *worker, void *block)
{
    if (!block)
        return;
    dti_lock(worker);
    dti_pool_give(&worker->team->pool, block);
    dti_unlock(worker);
}

void dti_expect_progress(const dti_worker *leader, int64_t total)
{
    leader->team->progress_total = total;
}

void dti_add_progress(const dti_worker *worker, int64_t units)
{
    if (!worker->team->plan.progress)
        return;
    dti_lock(worker);
    worker->team->progress_done += units;
    dti_unlock(worker);
}

void dti_report_progress(const dti_worker *worker)
{
    dti_team *team = worker->team;
    if (!team->plan.progress || worker->index != 0 || dti_stopped(worker) || team->asked_to_stop)
        return;
    dti_lock(worker);
    int64_t done = team->progress_done;
    dti_unlock(worker);
    double share = done < team->progress_total ? (double)done / (double)team->progress_total : 1;
    if (team->plan.progress(team->plan.progress_context, share) == 0)
        return;
    if (team->plan.stops_softly)
        team->asked_to_stop = true;
    else
        dti_stop(worker, DT_ERR_CANCELLED);
}

bool dti_asked_to_stop(const dti_worker *worker)
{
    return worker->team->asked_to_stop;
}

static void run_items(const dti_worker *worker, shared_loop *loop, bool long_enough_to_report)
{
    for (int32_t item = 0; (item = loop->claimed++) < loop->count && !dti_stopped(worker);) {
        dti_worker scope = *worker;
        loop->run(loop->context, item, &scope);
        if (long_enough_to_report)
            dti_report_progress(worker);
    }
}

static void run_shared(const dti_worker *worker, shared_loop *loop)
{
    dti_team *team = worker->team;
    dti_lock(worker);
    loop->next = team->loops;
    team->loops = loop;
    wake_and_unlock(worker);
    run_items(worker, loop, true);
    dti_lock(worker);
    shared_loop **link = &team->loops;
    while (*link != loop)
        link = &(*link)->next;
    *link = loop->next;
    while (loop->helpers > 0)
        dti_monitor_wait(&team->monitor);
    dti_unlock(worker);
}

void dti_loop(const dti_worker *worker, int32_t count, int64_t work, dti_item_fn *run,
              void *context)
{
    if (count > 1 && dti_shares(worker, work)) {
        run_shared(worker, &(shared_loop){.run = run, .context = context, .count = count});
        return;
    }
    bool long_enough_to_report = work >= worker->team->plan.min_shared_work;
    for (int32_t item = 0; item < count && !dti_stopped(worker); item++) {
        dti_worker scope = *worker;
        run(context, item, &scope);
        if (long_enough_to_report)
            dti_report_progress(worker);
    }
}

typedef struct ranges {
    dti_range_fn *run;
    void *context;
    int32_t count, step;
} ranges;

static void run_range(void *context, int32_t item, dti_worker *worker)
{
    const ranges *all = context;
    int32_t begin = item * all->step;
    int32_t end = all->count - begin > all->step ? begin + all->step : all->count;
    all->run(all->context, begin, end, worker);
}

void dti_loop_ranges(const dti_worker *worker, int32_t count, int32_t step, int64_t work,
                     dti_range_fn *run, void *context)
{
    dti_loop(worker, (count + step - 1) / step, work, run_range,
             &(ranges){run, context, count, step});
}

void dti_queue(const dti_worker *worker, dti_task *task)
{
    dti_team *team = worker->team;
    dti_lock(worker);
    task->next = team->tasks;
    team->tasks = task;
    team->unfinished++;
    wake_and_unlock(worker);
}

/* This and the next are called with the lock held, and drop it while they work. */
static void take_task(const dti_worker *worker)
{
    dti_team *team = worker->team;
    dti_task *task = team->tasks;
    team->tasks = task->next;
    dti_unlock(worker);
    dti_worker scope = *worker;
    if (!dti_stopped(worker))
        task->run(task, &scope);
    dti_lock(worker);
    if (--team->unfinished == 0 && team->threaded)
        dti_monitor_wake_all(&team->monitor);
}

static bool join_a_loop(const dti_worker *worker)
{
    shared_loop *loop = dti_stopped(worker) ? NULL : worker->team->loops;
    while (loop && loop->claimed >= loop->count)
        loop = loop->next;
    if (!loop)
        return false;
    loop->helpers++;
    dti_unlock(worker);
    run_items(worker, loop, true);
    dti_lock(worker);
    loop->helpers--;
    dti_monitor_wake_all(&worker->team->monitor);
    return true;
}

static void serve(const dti_worker *worker)
{
    dti_team *team = worker->team;
    dti_lock(worker);
    while (worker->index == 0 ? team->unfinished > 0 : !team->ending) {
        if (team->tasks)
            take_task(worker);
        else if (!join_a_loop(worker))
            dti_monitor_wait(&team->monitor);
    }
    dti_unlock(worker);
}

void dti_finish_tasks(const dti_worker *leader)
{
    serve(leader);
}

static void *thread_main(void *worker)
{
    serve(worker);
    return NULL;
}

static int32_t threads_worth_starting(const dti_team_plan *plan)
{
    int64_t wanted = plan->threads > 0 ? plan->threads : dti_usable_cpus();
    int64_t useful = plan->work / plan->min_shared_work;
    wanted = wanted < useful ? wanted : useful;
    return wanted < 1 ? 1 : wanted > DTI_MAX_THREADS ? DTI_MAX_THREADS : (int32_t)wanted;
}

bool dti_team_start(dti_worker *leader, const dti_heap *like, const dti_team_plan *plan)
{
    int32_t wanted = threads_worth_starting(plan);
    dti_heap heap = dti_heap_like(like);
    dti_team *team = dti_alloc_zeroed(&heap, 1, sizeof *team + (size_t)wanted * sizeof(member));
    if (!team)
        return false;
    team->pool.heap = heap;
    team->plan = *plan;
    team->threaded = wanted > 1;
    dti_monitor_init(&team->monitor);
    for (; team->size < wanted; team->size++) {
        member *joining = &team->members[team->size];
        joining->heap = dti_heap_like(like);
        joining->worker = (dti_worker){.team = team,
                                       .status = &team->status,
                                       .index = team->size,
                                       .heap = &joining->heap,
                                       .chunk = &joining->no_chunk};
        if (team->size > 0 && !dti_thread_start(&joining->thread, thread_main, &joining->worker))
            break;
    }
    *leader = team->members[0].worker;
    return true;
}

dt_status dti_team_end(const dti_worker *leader, dt_error *err)
{
    dti_team *team = leader->team;
    dti_lock(leader);
    team->ending = true;
    wake_and_unlock(leader);
    for (int32_t i = 0; i < team->size; i++) {
        if (i > 0)
            dti_thread_join(&team->members[i].thread);
        dti_heap_release(&team->members[i].heap);
    }
    dt_status status = team->status;
    dti_monitor_destroy(&team->monitor);
    dti_heap_release(&team->pool.heap);
    if (status == DT_ERR_CANCELLED)
        return DTI_FAIL(err, DT_ERR_CANCELLED, "cancelled by the progress callback");
    return status == DT_OK ? DT_OK : DTI_NO_MEMORY(err);
}
