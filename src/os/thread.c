#include "os/thread.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <time.h>

static_assert(sizeof(pthread_t) <= sizeof(Thread), "Thread needs more room");
static_assert(sizeof(pthread_mutex_t) <= sizeof(Mutex), "Mutex needs more room");
static_assert(sizeof(pthread_rwlock_t) <= sizeof(SharedMutex), "SharedMutex needs more room");
static_assert(sizeof(pthread_cond_t) <= sizeof(Condition), "Condition needs more room");

enum { SMALL_STACK = 1 << 20, USUAL_STACK = 8 << 20, LARGEST_STACK = 1 << 30 };

static bool start(Thread *thread, void *(*run)(void *), void *argument, size_t stack) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, stack);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create((pthread_t *)thread, &attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

bool thread_start(Thread *thread, void *(*run)(void *), void *argument) {
    return start(thread, run, argument, SMALL_STACK);
}

bool thread_start_deep(Thread *thread, void *(*run)(void *), void *argument) {
    struct rlimit limit;
    rlim_t stack = getrlimit(RLIMIT_STACK, &limit) == 0 ? limit.rlim_cur : USUAL_STACK;
    stack = stack < USUAL_STACK ? USUAL_STACK : stack > LARGEST_STACK ? LARGEST_STACK : stack;
    return start(thread, run, argument, (size_t)stack);
}

void thread_join(Thread *thread) { pthread_join(*(pthread_t *)thread, NULL); }

double thread_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

void thread_spin(unsigned *turns) {
    if (++*turns > THREAD_PAUSES) {
        sched_yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* The initialisers of both kinds of mutex are zero bytes in every C library of Linux. */
void mutex_lock(Mutex *mutex) { pthread_mutex_lock((pthread_mutex_t *)mutex); }
void mutex_unlock(Mutex *mutex) { pthread_mutex_unlock((pthread_mutex_t *)mutex); }

void shared_mutex_share(SharedMutex *mutex) { pthread_rwlock_rdlock((pthread_rwlock_t *)mutex); }
void shared_mutex_lock(SharedMutex *mutex) { pthread_rwlock_wrlock((pthread_rwlock_t *)mutex); }
void shared_mutex_unlock(SharedMutex *mutex) { pthread_rwlock_unlock((pthread_rwlock_t *)mutex); }

void condition_init(Condition *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init((pthread_cond_t *)condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void condition_destroy(Condition *condition) { pthread_cond_destroy((pthread_cond_t *)condition); }
void condition_wake_one(Condition *condition) { pthread_cond_signal((pthread_cond_t *)condition); }
void condition_wake_all(Condition *condition) {
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

void condition_wait(Condition *condition, Mutex *mutex) {
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

bool condition_wait_until(Condition *condition, Mutex *mutex, double deadline) {
    struct timespec until = {.tv_sec = (time_t)deadline};
    until.tv_nsec = (long)((deadline - (double)until.tv_sec) * 1e9);
    return !pthread_cond_timedwait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex, &until);
}
