/* The little that a team needs of pthreads. Under THREADS=0 no thread starts and nothing waits. */
#ifndef DTREE_CORE_THREADS_H
#define DTREE_CORE_THREADS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef DTI_NO_THREADS
typedef int dti_thread;
typedef int dti_monitor;
#else
#include <pthread.h>
typedef pthread_t dti_thread;
typedef struct dti_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} dti_monitor;
#endif

int32_t dti_usable_cpus(void);

/* The thread has every signal blocked: those are the host's business. */
bool dti_thread_start(dti_thread *thread, void *(*run)(void *), void *argument);
void dti_thread_join(const dti_thread *thread);

void dti_monitor_init(dti_monitor *monitor);
void dti_monitor_destroy(dti_monitor *monitor);
void dti_monitor_enter(dti_monitor *monitor);
void dti_monitor_leave(dti_monitor *monitor);
void dti_monitor_wait(dti_monitor *monitor);
void dti_monitor_wake_all(dti_monitor *monitor);

#endif
