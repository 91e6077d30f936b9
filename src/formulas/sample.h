/* The rows that a search looks at: few enough that a set of them is four words. */
#pragma once

#include "formulas/facts.h"

enum { SAMPLE_WORDS = 4, SAMPLE_ROWS = 64 * SAMPLE_WORDS };

typedef struct Rows {
    uint64_t word[SAMPLE_WORDS];
} Rows;

typedef struct Sample {
    const Facts *facts;
    size_t count, replaced;
    size_t row[SAMPLE_ROWS];
    int64_t answer[SAMPLE_ROWS];
    Rows all, truths; /* the latter have an answer that is not 0 */
} Sample;

/* Takes the smallest rows, and then others at random, as many true as false if it can. */
void sample_begin(Sample *sample, const Facts *facts);

/* Adds a row. In a full sample it replaces one of the random ones. */
void sample_add(Sample *sample, size_t row);

static inline bool rows_has(const Rows *rows, size_t i) { return rows->word[i / 64] >> i % 64 & 1; }

static inline void rows_put(Rows *rows, size_t i, bool member) {
    rows->word[i / 64] |= (uint64_t)member << i % 64;
}

static inline Rows rows_either(Rows a, Rows b) {
    for (int i = 0; i < SAMPLE_WORDS; i++)
        a.word[i] |= b.word[i];
    return a;
}

static inline Rows rows_differing(Rows a, Rows b) {
    for (int i = 0; i < SAMPLE_WORDS; i++)
        a.word[i] ^= b.word[i];
    return a;
}

/* Those of `a` that are in `b`, or that are not. */
static inline Rows rows_within(Rows a, Rows b, bool inside) {
    for (int i = 0; i < SAMPLE_WORDS; i++)
        a.word[i] &= inside ? b.word[i] : ~b.word[i];
    return a;
}

static inline bool rows_are_none(Rows rows) {
    return !(rows.word[0] | rows.word[1] | rows.word[2] | rows.word[3]);
}

static inline int rows_count(Rows rows) {
    int count = 0;
    for (int i = 0; i < SAMPLE_WORDS; i++)
        count += rows.word[i] ? __builtin_popcountll(rows.word[i]) : 0;
    return count;
}
