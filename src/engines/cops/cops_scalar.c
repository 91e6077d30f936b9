/* The portable kernel, on the compiler's generic vectors of two words. */
#include "engines/cops/cops_kernel.h"

enum { LANES = 2 };
typedef uint64_t Lanes __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

static inline bool lanes_any(Lanes lanes) { return lanes[0] | lanes[1]; }
static inline uint64_t lanes_fold(Lanes lanes) { return lanes[0] | lanes[1]; }

static inline Lanes lanes_load(const uint64_t *at, size_t words) {
    return words == 1 ? (Lanes){*at, *at} : *(const Lanes *)at;
}

static inline void lanes_store(uint64_t *at, Lanes lanes, size_t words) {
    if (words == 1)
        *at = lanes[0];
    else
        *(Lanes *)at = lanes;
}

static inline Lanes lanes_select(Lanes mask, Lanes ones, Lanes zeros) {
    return zeros ^ ((ones ^ zeros) & mask);
}

static inline void lanes_swap(Lanes *low, Lanes *high, size_t width) {
    (void)width;
    Lanes a = *low, b = *high;
    *low = (Lanes){a[0], b[0]};
    *high = (Lanes){a[1], b[1]};
}

#include "engines/cops/cops_erode.h"
#include "engines/cops/cops_push.h"
#include "engines/cops/cops_sweep.h"

#include "engines/cops/cops_pull.h"
#include "engines/cops/cops_tiny.h"

const CopsKernel cops_kernel_scalar = {sweep,     push_pending, erode, erode_run,
                                       plan_pull, pull,         BATCH};

uint32_t cops_tiny_scalar(const Graph *graph, uint32_t *capture) { return tiny(graph, capture); }
