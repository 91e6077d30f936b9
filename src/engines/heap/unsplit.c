#include "engines/heap/unsplit.h"

#include "base/memory.h"
#include "engines/heap/heap_store.h"

/* With at most 64 takes the values are at most 64, and the options below that fit one word. */
static zm_status advance_by_words(HeapTable *table, uint64_t stop) {
    const HeapTake *takes = table->rules->takes;
    size_t take_count = table->rules->take_count;
    void *values = table->values;
    size_t width = table->width;
    for (uint64_t heap = table->count; heap < stop; heap++) {
        uint64_t options = 0;
        for (size_t i = 0; i < take_count && takes[i].tokens <= heap; i++) {
            uint64_t rest = heap - takes[i].tokens, value = heap_value_in(values, width, rest);
            if (takes[i].digit & (rest ? HEAP_LEAVES_ONE : HEAP_LEAVES_NONE))
                options |= (uint64_t)(value < 64) << value % 64;
        }
        heap_store_at(values, width, heap, ~options ? (unsigned)__builtin_ctzll(~options) : 64);
    }
    table->count = stop;
    return ZM_OK;
}

/* A large subtraction set, as runs of consecutive steps. From one heap to the next, each run gains
 * one option and loses one. */
typedef struct UnsplitRun {
    uint64_t first, last;
} UnsplitRun;

typedef struct Options {
    UnsplitRun *runs;
    size_t run_count;
    uint32_t *with_value;
    unsigned mex; /* no smaller value is missing */
} Options;

static void start_options(const HeapTable *table, Options *options) {
    const HeapRules *rules = table->rules;
    for (size_t i = 0; i < rules->take_count; i++) {
        uint64_t step = rules->takes[i].tokens;
        if (!i || step != rules->takes[i - 1].tokens + 1)
            options->runs[options->run_count++].first = step;
        options->runs[options->run_count - 1].last = step;
        if (step <= table->count)
            options->with_value[heap_value(table, table->count - step)]++;
    }
}

static void slide_options(const HeapTable *table, Options *options) {
    uint64_t heap = table->count;
    for (size_t i = 0; i < options->run_count && options->runs[i].first <= heap; i++) {
        UnsplitRun run = options->runs[i];
        options->with_value[heap_value(table, heap - run.first)]++;
        if (run.last >= heap)
            break;
        unsigned lost = heap_value(table, heap - run.last - 1);
        if (!--options->with_value[lost] && lost < options->mex)
            options->mex = lost;
    }
}

static zm_status advance_by_runs(HeapTable *table, Options *options, uint64_t stop) {
    start_options(table, options);
    while (table->count < stop) {
        while (options->with_value[options->mex])
            options->mex++;
        TRY(heap_store_push(table, options->mex));
        slide_options(table, options);
        if (table->count % 64 == 0)
            TRY(context_poll(table->context));
    }
    return ZM_OK;
}

zm_status heap_unsplit_advance(HeapTable *table, uint64_t stop) {
    size_t steps = table->rules->take_count;
    if (steps <= HEAP_MAX_DIGITS)
        return advance_by_words(table, stop);
    Context *context = table->context;
    Options options = {.runs = memory_new(context, steps, sizeof(UnsplitRun)),
                       .with_value = memory_new(context, HEAP_MAX_VALUE + 2, sizeof(uint32_t))};
    zm_status status =
        options.runs && options.with_value ? advance_by_runs(table, &options, stop) : ZM_LIMIT;
    memory_free(context, options.runs);
    memory_free(context, options.with_value);
    return status;
}
