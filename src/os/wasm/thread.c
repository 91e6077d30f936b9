/* No thread starts, so no lock is ever held by another, and nothing waits. */
#include "os/thread.h"

#include "base/platform.h"

bool thread_start(Thread *thread, void *(*run)(void *), void *argument) {
    (void)thread, (void)run, (void)argument;
    return false;
}

bool thread_start_deep(Thread *thread, void *(*run)(void *), void *argument) {
    return thread_start(thread, run, argument);
}

double thread_seconds(void) { return clock_seconds(); }

bool condition_wait_until(Condition *condition, Mutex *mutex, double deadline) {
    (void)condition, (void)mutex;
    return clock_seconds() <= deadline;
}

void thread_join(Thread *thread) { (void)thread; }
void thread_spin(unsigned *turns) { ++*turns; }
void mutex_lock(Mutex *mutex) { (void)mutex; }
void mutex_unlock(Mutex *mutex) { (void)mutex; }
void shared_mutex_share(SharedMutex *mutex) { (void)mutex; }
void shared_mutex_lock(SharedMutex *mutex) { (void)mutex; }
void shared_mutex_unlock(SharedMutex *mutex) { (void)mutex; }
void condition_init(Condition *condition) { (void)condition; }
void condition_destroy(Condition *condition) { (void)condition; }
void condition_wake_one(Condition *condition) { (void)condition; }
void condition_wake_all(Condition *condition) { (void)condition; }
void condition_wait(Condition *condition, Mutex *mutex) { (void)condition, (void)mutex; }
