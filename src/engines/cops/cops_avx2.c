/* The kernel for AVX2, on vectors of four words. */
#include "engines/cops/cops_kernel.h"

#include <immintrin.h>

enum { LANES = 4 };
typedef uint64_t Lanes __attribute__((vector_size(8 * LANES), aligned(8), may_alias));

static inline bool lanes_any(Lanes lanes) {
    return !_mm256_testz_si256((__m256i)lanes, (__m256i)lanes);
}

static inline uint64_t lanes_fold(Lanes lanes) {
    __m128i half = _mm256_castsi256_si128((__m256i)lanes);
    half |= _mm256_extracti128_si256((__m256i)lanes, 1);
    return (uint64_t)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

static inline Lanes lanes_load(const uint64_t *at, size_t words) {
    if (words == 1)
        return (Lanes)_mm256_set1_epi64x((long long)*at);
    if (words == 2)
        return (Lanes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)at));
    return *(const Lanes *)at;
}

static inline void lanes_store(uint64_t *at, Lanes lanes, size_t words) {
    if (words == 1)
        *at = lanes[0];
    else if (words == 2)
        _mm_storeu_si128((__m128i *)at, _mm256_castsi256_si128((__m256i)lanes));
    else
        *(Lanes *)at = lanes;
}

static inline Lanes lanes_select(Lanes mask, Lanes ones, Lanes zeros) {
    return zeros ^ ((ones ^ zeros) & mask);
}

static inline void lanes_swap(Lanes *low, Lanes *high, size_t width) {
    __m256i a = (__m256i)*low, b = (__m256i)*high;
    *low =
        (Lanes)(width == 1 ? _mm256_unpacklo_epi64(a, b) : _mm256_permute2x128_si256(a, b, 0x20));
    *high =
        (Lanes)(width == 1 ? _mm256_unpackhi_epi64(a, b) : _mm256_permute2x128_si256(a, b, 0x31));
}

#include "engines/cops/cops_erode.h"
#include "engines/cops/cops_push.h"
#include "engines/cops/cops_sweep.h"

#include "engines/cops/cops_pull.h"
#include "engines/cops/cops_tiny.h"

const CopsKernel cops_kernel_avx2 = {sweep, push_pending, erode, erode_run, plan_pull, pull, BATCH};

uint32_t cops_tiny_avx2(const Graph *graph, uint32_t *capture) { return tiny(graph, capture); }
