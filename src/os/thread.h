/* Threads and locks. The types are only room for the system's own, whose headers stay in os/.
 * Where there are no threads, thread_start fails and its callers do the work themselves. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Thread {
    uint64_t room[1];
} Thread;

/* Starts a thread with a small stack and all signals blocked, so that they reach the host. */
bool thread_start(Thread *thread, void *(*run)(void *), void *argument);

/* The same with as much stack as the main thread may have, from 8 MiB to 1 GiB. It takes addresses
 * at once, and memory only when it is used. */
bool thread_start_deep(Thread *thread, void *(*run)(void *), void *argument);

void thread_join(Thread *thread);

/* The processor time that this thread has used. */
double thread_seconds(void);

/* One turn of a loop that waits on an atomic: it pauses, and yields once the wait has lasted
 * THREAD_PAUSES turns. `*turns` starts at 0. */
enum { THREAD_PAUSES = 512 };
void thread_spin(unsigned *turns);

/* Zero bytes are an unlocked mutex, and it needs no freeing. */
typedef struct Mutex {
    uint64_t room[6];
} Mutex;

void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

/* Many threads may share it, or one may hold it alone. It starts as zero bytes too. */
typedef struct SharedMutex {
    uint64_t room[7];
} SharedMutex;

void shared_mutex_share(SharedMutex *mutex);
void shared_mutex_lock(SharedMutex *mutex);
void shared_mutex_unlock(SharedMutex *mutex);

typedef struct Condition {
    uint64_t room[6];
} Condition;

void condition_init(Condition *condition);
void condition_destroy(Condition *condition);
void condition_wake_one(Condition *condition);
void condition_wake_all(Condition *condition);

/* Each may wake for no reason. The second returns false once clock_seconds passes the deadline. */
void condition_wait(Condition *condition, Mutex *mutex);
bool condition_wait_until(Condition *condition, Mutex *mutex, double deadline);
