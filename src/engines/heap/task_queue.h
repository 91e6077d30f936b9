/* Numbered tasks that one thread, the leader, opens in order, and that any thread may take.
 *
 * The leader takes tasks too, and so waits only for one that is under way. A helper that the
 * system does not run therefore costs little, where a barrier would stop everybody. */
#ifndef ENGINES_HEAP_TASK_QUEUE_H
#define ENGINES_HEAP_TASK_QUEUE_H

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { RELAY_SLOTS = 32 };

/* It starts as all zeros. */
typedef struct Relay {
    alignas(64) _Atomic uint64_t opened;
    alignas(64) _Atomic uint64_t taken;
    struct {
        alignas(64) _Atomic uint64_t past; /* one more than the slot's last finished task */
    } slots[RELAY_SLOTS];
} Relay;

/* Opens the tasks below `count`. Whoever takes one sees what the leader wrote before. */
static inline void relay_open(Relay *relay, uint64_t count) {
    atomic_store_explicit(&relay->opened, count, memory_order_release);
}

/* For the leader: how many open tasks nobody has taken. */
static inline uint64_t relay_backlog(Relay *relay) {
    return atomic_load(&relay->opened) - atomic_load(&relay->taken);
}

static inline bool relay_take(Relay *relay, uint64_t *task) {
    *task = atomic_load(&relay->taken);
    while (*task < atomic_load(&relay->opened))
        if (atomic_compare_exchange_weak(&relay->taken, task, *task + 1))
            return true;
    return false;
}

/* These two hand a result to the leader, which opens at most RELAY_SLOTS tasks ahead. */
static inline void relay_finish(Relay *relay, uint64_t task) {
    atomic_store_explicit(&relay->slots[task % RELAY_SLOTS].past, task + 1, memory_order_release);
}

static inline bool relay_is_finished(Relay *relay, uint64_t task) {
    return atomic_load(&relay->slots[task % RELAY_SLOTS].past) > task;
}

#endif
