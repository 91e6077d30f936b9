/* The inner loops of cops and robber. Each instruction set compiles the same bodies, such as
 * cops_sweep.h, after defining `Lanes`, a vector of LANES words, and these:
 *
 *     lanes_any(v)                 whether a bit is set
 *     lanes_fold(v)                the union of its words
 *     lanes_load(at, words)        the start of a set; one narrower than a vector is repeated
 *     lanes_store(at, v, words)    the reverse
 *     lanes_select(mask, a, b)     the bits of a where the mask is 1, and those of b elsewhere
 *     lanes_swap(&a, &b, width)    swaps the odd runs of `width` lanes in a with the even ones in b
 */
#pragma once

#include "engines/cops/cops_search.h"

enum { COPS_TINY_ORDER = 16, COPS_PLANES = 4 };

typedef struct CopsKernel {
    /* The cops' move, for all placements whose highest cop is on `top`: adds to `won`, and sets
     * `grew` and the worker's `start`. In a fused round it only overwrites `won`. Not for lazy
     * cops. */
    zm_status (*sweep)(const CopsSearch *search, CopsWorker *worker, uint32_t top);

    /* The same, backwards from the first `count` of `pending` only. It makes the frontier. */
    zm_status (*push)(CopsSearch *search, uint32_t count);

    /* The robber's move, for up to `batch` placements: adds to `cornered`, and sets `grew`. The
     * worker has COPS_PLANES planes, each with a set for every placement of a batch. */
    zm_status (*erode)(const CopsSearch *search, CopsWorker *worker, const uint32_t *placements,
                       uint32_t count);

    /* The same in a fused round, for consecutive placements: replaces their `won` by the next
     * `cornered`, and updates the worker's `start` and `changes`. */
    zm_status (*erode_run)(const CopsSearch *search, CopsWorker *worker, uint32_t first,
                           uint32_t count);

    /* For a search with `pairs`. The first finds `unaffected` and `unread` from `changed`. The
     * second logs the next `cornered` where the highest cop is in [low, high), or stops once it has
     * the greatest start among those. */
    void (*plan_pull)(const CopsSearch *search, CopsWorker *worker);
    zm_status (*pull)(const CopsSearch *search, CopsWorker *worker, uint32_t low, uint32_t high);

    uint32_t batch;
} CopsKernel;

extern const CopsKernel cops_kernel_scalar, cops_kernel_avx2, cops_kernel_avx512;

/* The classic game on an undirected graph of 3 to COPS_TINY_ORDER vertices. Returns the cop number
 * if it is 1 or 2, and otherwise 0. `capture` may be NULL, which is faster. */
typedef uint32_t CopsTiny(const Graph *graph, uint32_t *capture);

CopsTiny cops_tiny_scalar, cops_tiny_avx2;

/* The portable kernel's vectors of 128 bits are NEON's and WebAssembly's already. A batch costs
 * the same however empty it is, so few placements get the narrower one. */
static inline const CopsKernel *cops_kernel(Kernel kernel, uint32_t placements) {
#if defined(__x86_64__)
    if (kernel == KERNEL_AVX512 && placements > cops_kernel_avx2.batch)
        return &cops_kernel_avx512;
    if (kernel == KERNEL_AVX2 || kernel == KERNEL_AVX512)
        return &cops_kernel_avx2;
#endif
    (void)kernel, (void)placements;
    return &cops_kernel_scalar;
}

/* A tiny graph fills one vector of AVX2, so AVX-512 has nothing to add. */
static inline CopsTiny *cops_tiny(Kernel kernel) {
#if defined(__x86_64__)
    if (kernel == KERNEL_AVX2 || kernel == KERNEL_AVX512)
        return cops_tiny_avx2;
#endif
    (void)kernel;
    return cops_tiny_scalar;
}

#define SPECIALISED static inline __attribute__((always_inline))

/* Calls a function whose last argument is the words in a set, as a constant where it is small. */
#define WITH_WORDS(words, function, ...)                                                           \
    ((words) == 1   ? function(__VA_ARGS__, 1)                                                     \
     : (words) == 2 ? function(__VA_ARGS__, 2)                                                     \
     : (words) == 4 ? function(__VA_ARGS__, 4)                                                     \
     : (words) == 8 ? function(__VA_ARGS__, 8)                                                     \
                    : function(__VA_ARGS__, 8 * ((words) / 8)))
