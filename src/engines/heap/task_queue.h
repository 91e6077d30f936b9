/* Numbered tasks that one thread, the leader, opens in order, and that any thread may take.
 *
 * The leader takes tasks too, and so waits only for one that is under way. A helper that the
 * system does not run therefore costs little, where a barrier would stop everybody. */
#pragma once

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { QUEUE_SLOTS = 32 };

/* It starts as all zeros. */
typedef struct TaskQueue {
    alignas(64) _Atomic uint64_t opened;
    alignas(64) _Atomic uint64_t taken;
    struct {
        alignas(64) _Atomic uint64_t past; /* one more than the slot's last finished task */
    } slots[QUEUE_SLOTS];
} TaskQueue;

/* Opens the tasks below `count`. Whoever takes one sees what the leader wrote before. */
static inline void queue_open(TaskQueue *queue, uint64_t count) {
    atomic_store_explicit(&queue->opened, count, memory_order_release);
}

/* For the leader: how many open tasks nobody has taken. */
static inline uint64_t queue_backlog(TaskQueue *queue) {
    return atomic_load(&queue->opened) - atomic_load(&queue->taken);
}

static inline bool queue_take(TaskQueue *queue, uint64_t *task) {
    *task = atomic_load(&queue->taken);
    while (*task < atomic_load(&queue->opened))
        if (atomic_compare_exchange_weak(&queue->taken, task, *task + 1))
            return true;
    return false;
}

/* These two hand a result to the leader, which opens at most QUEUE_SLOTS tasks ahead. */
static inline void queue_finish(TaskQueue *queue, uint64_t task) {
    atomic_store_explicit(&queue->slots[task % QUEUE_SLOTS].past, task + 1, memory_order_release);
}

static inline bool queue_is_finished(TaskQueue *queue, uint64_t task) {
    return atomic_load(&queue->slots[task % QUEUE_SLOTS].past) > task;
}
