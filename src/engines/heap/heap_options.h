/* The options of one heap: what each of its moves leaves. */
#pragma once

#include "engines/heap/heap_rules.h"

/* Two heaps, of which either may be empty. */
typedef struct HeapOption {
    uint64_t left, right;
} HeapOption;

/* One take leaves (left, rest - left) for each left with first <= left < end. */
typedef struct HeapCuts {
    uint64_t rest, first, end;
} HeapCuts;

/* The take is no larger than the heap. No left part is larger than its right part. */
static inline HeapCuts heap_cuts(const HeapRules *rules, const HeapTake *take, uint64_t heap) {
    uint64_t rest = heap - take->tokens;
    bool uncut = take->digit & (rest ? HEAP_LEAVES_ONE : HEAP_LEAVES_NONE);
    uint64_t last = take->digit & HEAP_LEAVES_TWO ? heap_last_left_part(rules, rest) : 0;
    return (HeapCuts){.rest = rest, .first = !uncut, .end = last + 1};
}

/* How many of the rules' takes are no larger than the heap. */
static inline size_t heap_count_takes(const HeapRules *rules, uint64_t heap) {
    size_t low = 0, high = rules->take_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (rules->takes[middle].tokens <= heap)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct HeapOptions {
    const HeapRules *rules;
    uint64_t heap;
    size_t next_take;
    HeapCuts cuts; /* those of the present take that are still to come */
} HeapOptions;

static inline HeapOptions heap_options(const HeapRules *rules, uint64_t heap) {
    return (HeapOptions){.rules = rules, .heap = heap};
}

/* Gives the options by rising take, and then by rising left part. */
static inline bool heap_next_option(HeapOptions *options, HeapOption *out) {
    const HeapRules *rules = options->rules;
    while (options->cuts.first == options->cuts.end) {
        if (options->next_take == rules->take_count ||
            rules->takes[options->next_take].tokens > options->heap)
            return false;
        options->cuts = heap_cuts(rules, &rules->takes[options->next_take++], options->heap);
    }
    uint64_t left = options->cuts.first++;
    *out = (HeapOption){left, options->cuts.rest - left};
    return true;
}

static inline bool heap_has_more_options(const HeapRules *rules, uint64_t heap, size_t than) {
    HeapOptions options = heap_options(rules, heap);
    for (HeapOption option; heap_next_option(&options, &option); than--)
        if (!than)
            return true;
    return false;
}

static inline bool heap_has_move(const HeapRules *rules, uint64_t heap) {
    return heap_has_more_options(rules, heap, 0);
}
