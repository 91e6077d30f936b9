/* Checks that each heap's value g is the mex of its options: no option has the value g, and some
 * option has each lower value.
 *
 * The second half can stop once it has seen them all. The first must rule out every split, and a
 * colouring spares it most of them. Give heap a the label 2 * G(a) + (a + shift) % 2, and call it
 * odd if its label has an odd number of the bits in `mask`. If a + b = rest and G(a) xor G(b) = g,
 * the xor of the two labels is 2 * g + rest % 2. Where that is odd, one of a and b is even, so it
 * is enough to try the even heaps. This holds for any mask and shift: a poor choice only costs
 * time. */
#include "takes.h"

typedef struct Audit {
    Checker *checker;
    const Takes *takes;
    const uint32_t *values;
    size_t bound;   /* a power of two above all values, and so above their xors */
    uint32_t *seen; /* seen[v] == n + 1 once an option of heap n is found to have the value v */
    uint64_t mask, shift;
    uint32_t *even; /* the even heaps from 1 to n - 1 */
    size_t even_count;
} Audit;

static uint64_t label(const Audit *audit, size_t heap) {
    return 2 * (uint64_t)audit->values[heap] + (heap + audit->shift) % 2;
}

static bool is_odd(const Audit *audit, uint64_t bits) {
    return __builtin_parityll(bits & audit->mask);
}

/* The Walsh-Hadamard transform of the labels' counts gives, for every mask, the even heaps less
 * the odd ones. */
static void choose_colouring(Audit *audit, size_t count) {
    for (size_t i = 0; i < audit->takes->count; i++)
        if (audit->takes->items[i].remains & REMAINS_TWO)
            audit->shift = audit->takes->items[i].low;
    size_t size = 2 * audit->bound;
    int64_t *excess = allocate(audit->checker, size, sizeof *excess);
    for (size_t heap = 0; heap < count; heap++)
        excess[label(audit, heap)]++;
    for (size_t bit = 1; bit < size; bit *= 2) {
        spend(audit->checker, size);
        for (size_t i = 0; i < size; i++)
            if (i & bit) {
                int64_t without = excess[i - bit], with = excess[i];
                excess[i - bit] = without + with;
                excess[i] = without - with;
            }
    }
    for (size_t mask = 0; mask < size; mask++)
        if (excess[mask] < excess[audit->mask])
            audit->mask = mask;
}

/* Sees the splits of `rest` tokens whose smaller heap is from `low` to `high`. */
static void see_splits(const Audit *audit, uint32_t n, size_t rest, size_t low, size_t high) {
    const uint32_t *values = audit->values;
    size_t most = (size_t)takes_splits(audit->takes, rest), last = high < most ? high : most;
#pragma GCC unroll 4
    for (size_t a = low; a <= last; a++)
        audit->seen[values[a] ^ values[rest - a]] = n + 1;
    spend(audit->checker, last < low ? 1 : last - low + 1);
}

static void see_splits_with_an_even_heap(const Audit *audit, uint32_t n, size_t rest) {
    const uint32_t *values = audit->values;
    for (size_t i = 0; i < audit->even_count && audit->even[i] < rest; i++) {
        size_t a = audit->even[i];
        if (!audit->takes->unequal || 2 * a != rest)
            audit->seen[values[a] ^ values[rest - a]] = n + 1;
    }
    spend(audit->checker, audit->even_count);
}

/* Sees every option of heap n that could have the heap's own value. */
static void see_rivals(const Audit *audit, uint32_t n, const Take *take) {
    spend(audit->checker, 1);
    for (uint64_t taken = take->low; taken <= take->high && taken <= n; taken++) {
        size_t rest = n - (size_t)taken;
        spend(audit->checker, 1);
        if (take->remains & (rest == 0 ? REMAINS_NOTHING : REMAINS_ONE))
            audit->seen[rest == 0 ? 0 : audit->values[rest]] = n + 1;
        if (!(take->remains & REMAINS_TWO))
            continue;
        if (audit->even_count < rest / 8 && /* or else it saves too little */
            is_odd(audit, 2 * (uint64_t)audit->values[n] + rest % 2))
            see_splits_with_an_even_heap(audit, n, rest);
        else
            see_splits(audit, n, rest, 1, rest);
    }
}

static void check_heap(const Audit *audit, uint32_t n) {
    enum { BATCH = 128 };
    const Take *takes = audit->takes->items;
    uint32_t value = audit->values[n];
    for (size_t i = 0; i < audit->takes->count; i++)
        see_rivals(audit, n, &takes[i]);
    if (audit->seen[value] == n + 1)
        reject(audit->checker,
               "heap %" PRIu32 " cannot have the value %" PRIu32 ": one of its options has it", n,
               value);

    size_t low = 1;
    for (uint32_t lower = 0; lower < value; lower++) {
        for (; audit->seen[lower] != n + 1; low += BATCH) {
            if (low > n / 2)
                reject(audit->checker,
                       "heap %" PRIu32 " cannot have the value %" PRIu32
                       ": none of its options has %" PRIu32,
                       n, value, lower);
            for (size_t i = 0; i < audit->takes->count; i++)
                if (takes[i].remains & REMAINS_TWO && takes[i].low <= n)
                    see_splits(audit, n, n - (size_t)takes[i].low, low, low + BATCH - 1);
        }
    }
    spend(audit->checker, 1 + value);
}

void verify_nim_values(Checker *checker, const Takes *takes, const uint32_t *values, size_t count) {
    Audit audit = {.checker = checker, .takes = takes, .values = values, .bound = 1};
    for (size_t n = 0; n < count; n++)
        while (audit.bound <= values[n])
            audit.bound *= 2;
    audit.seen = allocate(checker, audit.bound, sizeof(uint32_t));
    audit.even = allocate(checker, count, sizeof(uint32_t));
    choose_colouring(&audit, count);
    for (uint32_t n = 0; n < count; n++) {
        check_heap(&audit, n);
        if (n > 0 && !is_odd(&audit, label(&audit, n)))
            audit.even[audit.even_count++] = n;
    }
}
