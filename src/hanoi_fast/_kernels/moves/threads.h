/* Threads that are joined. CPython detaches its own, so they may still exist when their work is
 * done, and a fork at that moment warns of deadlocks. Windows has no fork, and keeps CPython's.
 */
#ifndef HANOI_THREADS_H
#define HANOI_THREADS_H

#include "pythread.h"

#ifndef _WIN32
#include <pthread.h>
#endif

typedef struct {
    void (*work)(void *);
    void *argument;
#ifndef _WIN32
    pthread_t handle;
#endif
} hanoi_thread;

#ifdef _WIN32
static int hanoi_start(hanoi_thread *thread)
{
    return PyThread_start_new_thread(thread->work, thread->argument) != PYTHREAD_INVALID_THREAD_ID;
}

static void hanoi_join(hanoi_thread *thread)
{
    (void)thread;
}
#else
static void *hanoi_run(void *thread)
{
    ((hanoi_thread *)thread)->work(((hanoi_thread *)thread)->argument);
    return NULL;
}

/* Whether it has started. Its stack is as large as threading.stack_size asks. */
static int hanoi_start(hanoi_thread *thread)
{
    pthread_attr_t attributes;
    size_t stack = PyThread_get_stacksize();
    int failed;
    if (pthread_attr_init(&attributes))
        return 0;
    failed = (stack && pthread_attr_setstacksize(&attributes, stack))
        || pthread_create(&thread->handle, &attributes, hanoi_run, thread);
    pthread_attr_destroy(&attributes);
    return !failed;
}

static void hanoi_join(hanoi_thread *thread)
{
    pthread_join(thread->handle, NULL);
}
#endif

#endif
