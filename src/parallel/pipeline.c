/* Batch number i lives in slot i % size. Always drained <= taken <= filled <= drained + size. */
#include "parallel/pipeline.h"

#include "base/memory.h"
#include "os/thread.h"

#include <assert.h>

enum { DEFAULT_DEPTH = 4 };
static const double WAIT_SECONDS = 0.1;

typedef struct Slot {
    Context context;
    void *batch;
    zm_status status;
    bool worked;
} Slot;

typedef struct Queue {
    Context *context;
    Pipeline *pipeline;
    Context scope; /* stopped when the run is over */
    Slot *slots;
    size_t size;
    uint64_t filled, taken, drained;
    int workers;
    Mutex lock;
    Condition has_work, has_result;
} Queue;

static Slot *slot_of(const Queue *queue, uint64_t batch) {
    return &queue->slots[batch % queue->size]; // NOLINT(*DivideZero): a queue has at least one slot
}

static void *run_worker(void *argument) {
    Queue *queue = argument;
    mutex_lock(&queue->lock);
    while (!atomic_load(&queue->scope.stopped)) {
        if (queue->taken == queue->filled) {
            condition_wait(&queue->has_work, &queue->lock);
            continue;
        }
        Slot *slot = slot_of(queue, queue->taken++);
        mutex_unlock(&queue->lock);
        slot->status = queue->pipeline->work(&slot->context, queue->pipeline->shared, slot->batch);
        mutex_lock(&queue->lock);
        slot->worked = true;
        condition_wake_one(&queue->has_result);
    }
    mutex_unlock(&queue->lock);
    return NULL;
}

static void submit(Queue *queue, Slot *slot) {
    assert(queue->filled < queue->drained + queue->size);
    slot->worked = !queue->workers;
    if (!queue->workers)
        slot->status = queue->pipeline->work(&slot->context, queue->pipeline->shared, slot->batch);
    mutex_lock(&queue->lock);
    queue->filled++;
    condition_wake_one(&queue->has_work);
    mutex_unlock(&queue->lock);
}

/* Whether the oldest batch is worked, after a short wait if `may_wait`. */
static bool oldest_is_ready(Queue *queue, bool may_wait) {
    const Slot *slot = slot_of(queue, queue->drained);
    mutex_lock(&queue->lock);
    if (!slot->worked && may_wait)
        condition_wait_until(&queue->has_result, &queue->lock, clock_seconds() + WAIT_SECONDS);
    bool ready = slot->worked;
    mutex_unlock(&queue->lock);
    return ready;
}

static zm_status drain_oldest(Queue *queue) {
    Slot *slot = slot_of(queue, queue->drained++);
    assert(slot->worked);
    if (slot->status != ZM_OK)
        queue->context->error = slot->context.error;
    TRY(queue->pipeline->drain(queue->pipeline->shared, slot->batch, slot->status));
    return slot->status;
}

static zm_status feed(Queue *queue) {
    Pipeline *pipeline = queue->pipeline;
    zm_status filling = ZM_OK;
    Error fill_error;
    for (bool ended = false; !ended || queue->drained < queue->filled;) {
        bool can_fill = !ended && queue->filled < queue->drained + queue->size;
        if (queue->drained < queue->filled && oldest_is_ready(queue, !can_fill)) {
            TRY(drain_oldest(queue));
        } else if (can_fill) {
            Slot *slot = slot_of(queue, queue->filled);
            filling = pipeline->fill(pipeline->shared, slot->batch, &ended);
            if (filling != ZM_OK) {
                fill_error = queue->context->error;
                ended = true;
            }
            if (!ended)
                submit(queue, slot);
        }
        TRY(pipeline->units
                ? context_progress(queue->context, pipeline->units, pipeline->done, pipeline->total)
                : context_poll(queue->context));
    }
    if (filling != ZM_OK)
        queue->context->error = fill_error;
    return filling;
}

static zm_status run_with_workers(Queue *queue) {
    Thread threads[MAX_THREADS];
    assert(queue->context->threads <= MAX_THREADS);
    int wanted = queue->context->threads > 1 ? queue->context->threads : 0, started = 0;
    while (started < wanted && (queue->pipeline->calls_rules ? thread_start_deep : thread_start)(
                                   &threads[started], run_worker, queue))
        started++;
    queue->workers = started;
    zm_status status = feed(queue);
    mutex_lock(&queue->lock);
    atomic_store(&queue->scope.stopped, true);
    if (queue->pipeline->also_stops)
        atomic_store(&queue->pipeline->also_stops->stopped, true);
    condition_wake_all(&queue->has_work);
    mutex_unlock(&queue->lock);
    for (int i = 0; i < started; i++)
        thread_join(&threads[i]);
    return status;
}

zm_status pipeline_run(Context *context, Pipeline *pipeline) {
    size_t depth = pipeline->depth ? pipeline->depth : DEFAULT_DEPTH;
    Queue queue = {.context = context,
                   .pipeline = pipeline,
                   .size = context->threads > 1 ? depth * (size_t)context->threads : 1};
    context_fork(&queue.scope, context);
    queue.slots = memory_new(context, queue.size, sizeof *queue.slots);
    if (!queue.slots)
        return ZM_LIMIT;
    condition_init(&queue.has_work);
    condition_init(&queue.has_result);
    size_t made = 0;
    for (; made < queue.size; made++) {
        context_fork(&queue.slots[made].context, &queue.scope);
        queue.slots[made].batch = memory_new(context, 1, pipeline->batch_size);
        if (!queue.slots[made].batch)
            break;
    }
    zm_status status = made == queue.size ? run_with_workers(&queue) : ZM_LIMIT;
    for (size_t i = 0; i < made; i++) {
        if (pipeline->release)
            pipeline->release(pipeline->shared, queue.slots[i].batch);
        memory_free(context, queue.slots[i].batch);
    }
    memory_free(context, queue.slots);
    condition_destroy(&queue.has_work);
    condition_destroy(&queue.has_result);
    return status;
}
