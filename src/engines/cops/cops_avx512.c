/* The kernel for AVX-512, on vectors of eight words. */
#include "base/avx512.h"
#include "engines/cops/cops_kernel.h"

enum { LANES = 8, SELECT_TABLE = 0xca };
typedef uint64_t Lanes __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

static inline bool lanes_any(Lanes lanes) {
    return _mm512_test_epi64_mask((__m512i)lanes, (__m512i)lanes) != 0;
}

static inline Lanes lanes_load(const uint64_t *at, size_t words) {
    if (words == 1)
        return (Lanes)_mm512_set1_epi64((long long)*at);
    if (words == 2)
        return (Lanes)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)at));
    if (words == 4)
        return (Lanes)_mm512_broadcast_i64x4(_mm256_loadu_si256((const __m256i *)at));
    return *(const Lanes *)at;
}

static inline void lanes_store(uint64_t *at, Lanes lanes, size_t words) {
    if (words == 1)
        *at = lanes[0];
    else if (words == 2)
        _mm_storeu_si128((__m128i *)at, _mm512_castsi512_si128((__m512i)lanes));
    else if (words == 4)
        _mm256_storeu_si256((__m256i *)at, _mm512_castsi512_si256((__m512i)lanes));
    else
        *(Lanes *)at = lanes;
}

static inline Lanes lanes_select(Lanes mask, Lanes ones, Lanes zeros) {
    return (Lanes)_mm512_ternarylogic_epi64((__m512i)mask, (__m512i)ones, (__m512i)zeros,
                                            SELECT_TABLE);
}

static inline void lanes_swap(Lanes *low, Lanes *high, size_t width) {
    Lanes lane = {0, 1, 2, 3, 4, 5, 6, 7};
    Lanes from = lane + ((Lanes)((lane & width) != 0) & (LANES - width));
    __m512i a = (__m512i)*low, b = (__m512i)*high;
    *low = (Lanes)_mm512_permutex2var_epi64(a, (__m512i)from, b);
    *high = (Lanes)_mm512_permutex2var_epi64(a, (__m512i)(from + width), b);
}

#include "engines/cops/cops_erode.h"
#include "engines/cops/cops_push.h"
#include "engines/cops/cops_sweep.h"

#include "engines/cops/cops_pull.h"

const CopsKernel cops_kernel_avx512 = {sweep,     push_pending, erode, erode_run,
                                       plan_pull, pull,         BATCH};
