/* The operations on whole bitboards that the grid search spends its time in. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One step of the runner: he stays, or goes `columns` cells along a row or a column. */
typedef struct Spread {
    size_t columns;
    size_t row_bytes;                     /* the same step in rows, or 0 if it leaves the board */
    const uint64_t *has_left, *has_right; /* the cells with one that far to their left, or right */
} Spread;

typedef struct Narrowing {
    bool changed, emptied;
} Narrowing;

/* A board is `words` long, a multiple of `lanes`. No output overlaps an input. */
typedef struct GridKernel {
    size_t lanes;

    /* Sets `out` to the cells that are on all of `count` boards, which is at least one. */
    void (*meet)(uint64_t *out, const uint64_t *const *boards, size_t count, size_t words);

    /* Keeps the cells of `board` that are on all of the others. */
    Narrowing (*narrow)(uint64_t *board, const uint64_t *const *boards, size_t count, size_t words);

    /* Adds the cells that are one step from `in`, which has words + 1 zero words on each side. */
    void (*spread)(uint64_t *out, const uint64_t *in, const Spread *step, size_t words);

    /* Writes the first `bits` bits in reverse order. `in` has a word before it. */
    void (*reverse)(uint64_t *out, const uint64_t *in, size_t bits);
} GridKernel;

extern const GridKernel grid_kernel_scalar, grid_kernel_avx2, grid_kernel_avx512, grid_kernel_neon,
    grid_kernel_simd128;
