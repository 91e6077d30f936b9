/* Batch number i lives in slot i % size. Always drained <= taken <= filled <= drained + size. */
#include "parallel/pipeline.h"

#include "base/memory.h"
#include "os/thread.h"

#include <string.h>

enum { DEFAULT_DEPTH = 4 };
static const double WAIT_SECONDS = 0.1;

typedef struct Slot {
    Context context;
    void *batch;
    zm_status status;
    bool worked;
} Slot;

typedef struct Ring {
    Context *context;
    Pipeline *pipeline;
    Context scope; /* stopped when the run is over */
    Slot *slots;
    size_t size;
    uint64_t filled, taken, drained;
    int workers;
    Mutex lock;
    Condition has_work, has_result;
} Ring;

static Slot *slot_of(const Ring *ring, uint64_t batch) {
    return &ring->slots[batch % ring->size]; // NOLINT(*DivideZero): a ring has at least one slot
}

static void *run_worker(void *argument) {
    Ring *ring = argument;
    mutex_lock(&ring->lock);
    while (!atomic_load(&ring->scope.stopped)) {
        if (ring->taken == ring->filled) {
            condition_wait(&ring->has_work, &ring->lock);
            continue;
        }
        Slot *slot = slot_of(ring, ring->taken++);
        mutex_unlock(&ring->lock);
        slot->status = ring->pipeline->work(&slot->context, ring->pipeline->shared, slot->batch);
        mutex_lock(&ring->lock);
        slot->worked = true;
        condition_wake_one(&ring->has_result);
    }
    mutex_unlock(&ring->lock);
    return NULL;
}

static void submit(Ring *ring, Slot *slot) {
    slot->worked = !ring->workers;
    if (!ring->workers)
        slot->status = ring->pipeline->work(&slot->context, ring->pipeline->shared, slot->batch);
    mutex_lock(&ring->lock);
    ring->filled++;
    condition_wake_one(&ring->has_work);
    mutex_unlock(&ring->lock);
}

/* Whether the oldest batch is worked, after a short wait if `patient`. */
static bool oldest_is_ready(Ring *ring, bool patient) {
    const Slot *slot = slot_of(ring, ring->drained);
    mutex_lock(&ring->lock);
    if (!slot->worked && patient)
        condition_wait_until(&ring->has_result, &ring->lock, clock_seconds() + WAIT_SECONDS);
    bool ready = slot->worked;
    mutex_unlock(&ring->lock);
    return ready;
}

static zm_status drain_oldest(Ring *ring) {
    Slot *slot = slot_of(ring, ring->drained++);
    if (slot->status != ZM_OK)
        context_say(ring->context, "%s", slot->context.error.message);
    TRY(ring->pipeline->drain(ring->pipeline->shared, slot->batch, slot->status));
    return slot->status;
}

static zm_status feed(Ring *ring) {
    Pipeline *pipeline = ring->pipeline;
    zm_status filling = ZM_OK;
    char why[MESSAGE_SIZE];
    for (bool ended = false; !ended || ring->drained < ring->filled;) {
        bool can_fill = !ended && ring->filled < ring->drained + ring->size;
        if (ring->drained < ring->filled && oldest_is_ready(ring, !can_fill)) {
            TRY(drain_oldest(ring));
        } else if (can_fill) {
            Slot *slot = slot_of(ring, ring->filled);
            filling = pipeline->fill(pipeline->shared, slot->batch, &ended);
            if (filling != ZM_OK) {
                memcpy(why, ring->context->error.message, sizeof why);
                ended = true;
            }
            if (!ended)
                submit(ring, slot);
        }
        TRY(pipeline->units
                ? context_progress(ring->context, pipeline->units, pipeline->done, pipeline->total)
                : context_poll(ring->context));
    }
    if (filling != ZM_OK)
        context_say(ring->context, "%s", why);
    return filling;
}

static zm_status run_with_workers(Ring *ring) {
    Thread threads[MAX_THREADS];
    int wanted = ring->context->threads > 1 ? ring->context->threads : 0, started = 0;
    while (started < wanted && thread_start(&threads[started], run_worker, ring))
        started++;
    ring->workers = started;
    zm_status status = feed(ring);
    mutex_lock(&ring->lock);
    atomic_store(&ring->scope.stopped, true);
    condition_wake_all(&ring->has_work);
    mutex_unlock(&ring->lock);
    for (int i = 0; i < started; i++)
        thread_join(&threads[i]);
    return status;
}

zm_status pipeline_run(Context *context, Pipeline *pipeline) {
    size_t depth = pipeline->depth ? pipeline->depth : DEFAULT_DEPTH;
    Ring ring = {.context = context,
                 .pipeline = pipeline,
                 .size = context->threads > 1 ? depth * (size_t)context->threads : 1};
    context_fork(&ring.scope, context);
    ring.slots = memory_new(context, ring.size, sizeof *ring.slots);
    if (!ring.slots)
        return ZM_LIMIT;
    condition_init(&ring.has_work);
    condition_init(&ring.has_result);
    size_t made = 0;
    for (; made < ring.size; made++) {
        context_fork(&ring.slots[made].context, &ring.scope);
        ring.slots[made].batch = memory_new(context, 1, pipeline->batch_size);
        if (!ring.slots[made].batch)
            break;
    }
    zm_status status = made == ring.size ? run_with_workers(&ring) : ZM_LIMIT;
    for (size_t i = 0; i < made; i++) {
        if (pipeline->release)
            pipeline->release(pipeline->shared, ring.slots[i].batch);
        memory_free(context, ring.slots[i].batch);
    }
    memory_free(context, ring.slots);
    condition_destroy(&ring.has_work);
    condition_destroy(&ring.has_result);
    return status;
}
