#include "core/threads.h"

#ifdef DTI_NO_THREADS

#define THREADED(call, otherwise, argument) ((void)(argument), otherwise)

#else

#include <sched.h>
#include <signal.h>
#include <unistd.h>

#define THREADED(call, otherwise, argument) (call)

static int32_t count_cpus(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int32_t)online : 1;
}

static bool start_deaf(pthread_t *thread, void *(*run)(void *), void *argument)
{
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    return started;
}

#endif

int32_t dti_usable_cpus(void)
{
    return THREADED(count_cpus(), 1, 0);
}

bool dti_thread_start(dti_thread *thread, void *(*run)(void *), void *argument)
{
    return THREADED(start_deaf(thread, run, argument), false, thread && run && argument);
}

void dti_thread_join(const dti_thread *thread)
{
    (void)THREADED(pthread_join(*thread, NULL), 0, thread);
}

void dti_monitor_init(dti_monitor *monitor)
{
    *monitor = THREADED(((dti_monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}), 0, 0);
}

void dti_monitor_destroy(dti_monitor *monitor)
{
    (void)THREADED(pthread_cond_destroy(&monitor->changed), 0, monitor);
    (void)THREADED(pthread_mutex_destroy(&monitor->mutex), 0, monitor);
}

void dti_monitor_enter(dti_monitor *monitor)
{
    (void)THREADED(pthread_mutex_lock(&monitor->mutex), 0, monitor);
}

void dti_monitor_leave(dti_monitor *monitor)
{
    (void)THREADED(pthread_mutex_unlock(&monitor->mutex), 0, monitor);
}

void dti_monitor_wait(dti_monitor *monitor)
{
    (void)THREADED(pthread_cond_wait(&monitor->changed, &monitor->mutex), 0, monitor);
}

void dti_monitor_wake_all(dti_monitor *monitor)
{
    (void)THREADED(pthread_cond_broadcast(&monitor->changed), 0, monitor);
}
