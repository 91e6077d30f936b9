/* A heap's work has two stages. The first needs none of the heaps just before it, so any thread may
 * do it ahead: mark a sample of the splits, which shows most options, and sweep for the rest. The
 * second adds the few moves to recent heaps, and sweeps on if one of them had the mex. */
#include "engines/heap/dense.h"

#include "base/memory.h"
#include "engines/heap/kernel.h"
#include "engines/heap/task_queue.h"
#include "parallel/team.h"

#include <string.h>

enum {
    HIT_COST = 64, /* in samples, of a group of splits with a hit */
    AHEAD_PER_THREAD = 4,
    MOST_THREADS = 16,
    HEAPS_PER_THREAD = 1 << 14, /* a small heap takes little longer than its second stage */
    POLL_WORK = 1 << 22
};

typedef struct DenseRun {
    TaskQueue queue;
    alignas(64) atomic_bool finished;
    _Atomic uint32_t samples;
    Dense *dense;
    const HeapTable *table;
    uint64_t start, stop, ahead;
    unsigned bound;
    alignas(64) uint64_t next; /* the leader's: the first heap that is not stored */
    bool outgrown;             /* that heap's value is `bound` */
} DenseRun;

void dense_free(Context *context, Dense *dense) {
    memory_free(context, dense->sweeps);
    memory_free(context, dense->seen);
    *dense = (Dense){0};
}

/* Marks the moves that split nothing, and the splits with left parts up to `last`. */
static void mark_moves(uint8_t *seen, const HeapTable *table, uint64_t heap, uint64_t last) {
    const HeapRules *rules = table->rules;
    for (size_t i = 0; i < rules->take_count && rules->takes[i].tokens <= heap; i++) {
        uint64_t rest = heap - rules->takes[i].tokens;
        if (rules->takes[i].digit & (rest ? HEAP_LEAVES_ONE : HEAP_LEAVES_NONE))
            seen[heap_value(table, rest)] = 1;
        if (rules->takes[i].digit & HEAP_LEAVES_TWO)
            sweep_mark(seen, table, rest, 1, least(last, heap_last_left_part(rules, rest)));
    }
}

/* Values drift as heaps grow, so the samples are spread over all sizes. */
static void mark_samples(uint8_t *seen, const HeapTable *table, uint64_t heap, uint32_t samples) {
    const HeapRules *rules = table->rules;
    uint64_t parts = SWEEP_SAMPLE_BYTES / table->width;
    uint64_t gap = most(heap / 2 / (samples / parts + 1), parts);
    for (size_t i = 0; i < rules->take_count; i++)
        if (rules->takes[i].digit & HEAP_LEAVES_TWO)
            heap_kernel(table)->sample(seen, table, heap - rules->takes[i].tokens, gap);
}

static Sweep *start_sweep(DenseRun *run, uint64_t task) {
    size_t place = (size_t)(task % run->ahead),
           size = (run->bound + 2 * SWEEP_MOST_SLOTS - 1) / 64 * 64;
    Sweep *sweep = &run->dense->sweeps[place];
    sweep->heap = run->start + task;
    sweep->seen = memset(run->dense->seen + place * size, 0, size);
    memset(sweep->slots, UINT8_MAX, sizeof sweep->slots);
    memset(sweep->since, 0, sizeof sweep->since);
    sweep->bound = run->bound;
    sweep->mex = sweep->step = sweep->hits = 0;
    return sweep;
}

static bool sweep_some_heap(DenseRun *run) {
    uint64_t task;
    if (!queue_take(&run->queue, &task))
        return false;
    Sweep *sweep = start_sweep(run, task);
    if (sweep->heap >= SWEEP_FROM) {
        /* The sweep counts equal parts as a split, so where they are none, 0 is sought apart. */
        sweep->seen[0] = run->table->rules->unequal;
        mark_samples(sweep->seen, run->table, sweep->heap,
                     atomic_load_explicit(&run->samples, memory_order_relaxed));
        heap_kernel(run->table)->sweep(run->table, sweep);
    }
    queue_finish(&run->queue, task);
    return true;
}

static unsigned finish_heap(const HeapTable *table, Sweep *sweep) {
    uint64_t heap = sweep->heap;
    if (heap < SWEEP_FROM) {
        mark_moves(sweep->seen, table, heap, heap);
        return (unsigned)strlen((const char *)sweep->seen);
    }
    if (table->rules->unequal && !heap_kernel(table)->find_split(table, heap, 0, 1, (heap - 1) / 2))
        return 0;
    mark_moves(sweep->seen, table, heap, SWEEP_FIRST_PART - 1);
    if (sweep->seen[sweep->mex])
        heap_kernel(table)->sweep(table, sweep);
    return sweep->mex;
}

/* The hits fall about as the samples rise, so the best balance is where the two cost alike. */
static uint32_t better_samples(uint32_t samples, uint64_t hits, uint64_t heap) {
    if (hits * HIT_COST > samples)
        return (uint32_t)least(samples + samples / 16 + 16, heap / 2);
    return samples - (samples + 15) / 16;
}

static zm_status lead(DenseRun *run, Context *context) {
    const HeapTable *table = run->table;
    uint64_t unpolled = 0, hits = 0;
    for (uint64_t task = 0; run->next < run->stop; task++) {
        queue_open(&run->queue, least(task + run->ahead, run->stop - run->start));
        for (unsigned turns = 0; !queue_is_finished(&run->queue, task);)
            if (!sweep_some_heap(run))
                thread_spin(&turns);
        Sweep *sweep = &run->dense->sweeps[task % run->ahead];
        unsigned value = finish_heap(table, sweep);
        if ((run->outgrown = value == run->bound))
            break;
        heap_store_at(table->values, table->width, run->next++, value);
        hits += sweep->hits;
        if (run->next % 16 == 0) {
            run->samples = better_samples(run->samples, hits / 16, run->next);
            hits = 0;
        }
        if ((unpolled += run->next * table->rules->take_count) > POLL_WORK) {
            unpolled = 0;
            TRY(context_poll(context));
        }
    }
    return ZM_OK;
}

static zm_status work(const Member *member, void *shared) {
    DenseRun *run = shared;
    if (member->index == 0) {
        zm_status status = lead(run, member->context);
        atomic_store(&run->finished, true);
        return status;
    }
    for (unsigned turns = 0; !atomic_load(&run->finished);)
        if (sweep_some_heap(run))
            turns = 0;
        else
            thread_spin(&turns);
    return ZM_OK;
}

static uint64_t useful_threads(const HeapTable *table, uint64_t stop) {
    if (table->count < table->tuning.threads_from || stop - table->count < QUEUE_SLOTS)
        return 1;
    return least((uint64_t)table->context->threads,
                 least(2 + table->count / HEAPS_PER_THREAD, MOST_THREADS));
}

zm_status dense_advance(Dense *dense, HeapTable *table, unsigned largest, uint64_t stop) {
    uint64_t threads = useful_threads(table, stop);
    DenseRun run = {.samples = dense->samples,
                    .dense = dense,
                    .table = table,
                    .start = table->count,
                    .stop = stop,
                    .ahead = threads > 1 ? least(AHEAD_PER_THREAD * threads, QUEUE_SLOTS) : 1,
                    .bound = (unsigned)heap_bound_above(largest),
                    .next = table->count};
    Context *context = table->context;
    TRY(memory_grow(context, &dense->sweeps, &dense->sweep_room, run.ahead, sizeof(Sweep)));
    TRY(memory_grow(context, &dense->seen, &dense->seen_room,
                    run.ahead * (run.bound + 2 * SWEEP_MOST_SLOTS), 1));
    zm_status status = team_run(context, (int)threads, work, &run);
    dense->samples = run.samples;
    table->count = run.next;
    if (status == ZM_OK && run.outgrown)
        status = heap_store_push(table, run.bound);
    table->heaps_by[HEAP_DENSE] += table->count - run.start;
    return status;
}
