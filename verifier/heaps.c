/* Heap games in normal play: a table of nim values, its period, and a sum of heaps. */
#include "checks.h"
#include "scan.h"
#include "takes.h"

typedef struct HeapClaim {
    uint64_t period, preperiod; /* a period of 0 is none */
    bool least;
    uint64_t *heaps; /* or NULL */
    size_t heap_count;
    int64_t nim;
    size_t period_line, heaps_line;
    uint32_t *values;
    size_t count;
} HeapClaim;

static void read_period(Checker *checker, HeapClaim *claim) {
    claim->period_line = checker->line;
    claim->period = (uint64_t)scan_number(checker, 1, INT32_MAX, "the period");
    if (!scan_accept(checker, "from"))
        reject(checker, "expected 'from' and the preperiod");
    claim->preperiod = (uint64_t)scan_number(checker, 0, INT32_MAX, "the preperiod");
    claim->least = scan_accept(checker, "least");
    declare(checker, " G(n + %" PRIu64 ") = G(n) for all n >= %" PRIu64 ".%s", claim->period,
            claim->preperiod,
            claim->least ? " No period is shorter, and this one starts no sooner." : "");
}

static void read_heaps(Checker *checker, HeapClaim *claim) {
    claim->heaps_line = checker->line;
    declare(checker, " The position [");
    declare_line(checker);
    claim->heaps = allocate(checker, 0, sizeof(uint64_t));
    while (scan_more(checker)) {
        claim->heaps = enlarge(checker, claim->heaps, claim->heap_count + 1, sizeof(uint64_t));
        claim->heaps[claim->heap_count++] = (uint64_t)scan_number(checker, 0, INT64_MAX, "a heap");
    }
    scan_line(checker, "nim");
    claim->nim = scan_number(checker, 0, INT64_MAX, "the nim value");
    bool first_wins = scan_winner(checker);
    if (first_wins != (claim->nim != 0))
        reject(checker, "the other player wins at the nim value %" PRId64, claim->nim);
    declare(checker, "] has the nim value %" PRId64 ", so the %s player wins.", claim->nim,
            first_wins ? "first" : "second");
}

static void read_values(Checker *checker, HeapClaim *claim) {
    scan_line(checker, "values");
    int64_t count = scan_number(checker, 1, INT32_MAX, "the number of values");
    if (count > checker->end - checker->at)
        reject(checker, "the file is too short for so many values");
    claim->count = (size_t)count;
    claim->values = allocate(checker, claim->count, sizeof(uint32_t));
    for (size_t n = 0; n < claim->count; n++) {
        if (n == 0 || !scan_more(checker))
            scan_next_line(checker);
        claim->values[n] = (uint32_t)scan_number(checker, 0, 2 * count, "a value");
        spend(checker, 1);
    }
    if (scan_next_line(checker))
        reject(checker, "there are more than %zu values", claim->count);
}

/* The first n from `low` on, below `end`, at which G(n + shift) != G(n); or else `end`. */
static size_t first_change(Checker *checker, const HeapClaim *claim, size_t shift, size_t low,
                           size_t end) {
    size_t n = low;
    while (n < end && claim->values[n + shift] == claim->values[n])
        n++;
    spend(checker, n - low);
    return n;
}

/* How many values the theorems of docs/certificates.md need. */
static uint64_t values_needed(const Takes *takes, const HeapClaim *claim) {
    uint64_t most_taken = 0;
    bool splits = false;
    for (size_t i = 0; i < takes->count; i++) {
        if (takes->items[i].high > most_taken)
            most_taken = takes->items[i].high;
        splits = splits || takes->items[i].remains & REMAINS_TWO;
    }
    uint64_t start = claim->preperiod ? claim->preperiod : 1; /* heap 0 is no part of a split */
    return (splits ? 2 : 1) * (start + claim->period) + most_taken;
}

static void check_period(Checker *checker, const Takes *takes, const HeapClaim *claim) {
    checker->line = claim->period_line;
    if (takes->unequal)
        reject(checker, "no theorem proves a period of Grundy's game");
    uint64_t needed = values_needed(takes, claim);
    if (claim->count < needed)
        reject(checker, "this period takes %" PRIu64 " values to prove, and there are %zu", needed,
               claim->count);
    size_t end = claim->count - claim->period;
    size_t n = first_change(checker, claim, claim->period, claim->preperiod, end);
    if (n < end)
        reject(checker, "the period fails: G(%" PRIu64 ") differs from G(%zu)", n + claim->period,
               n);
}

/* The least period divides every other, and all of them start at the same heap. */
static void check_least(Checker *checker, const HeapClaim *claim) {
    size_t start = claim->preperiod, end = start + claim->period;
    for (size_t divisor = 1; divisor <= claim->period / 2; divisor++)
        if (claim->period % divisor == 0 &&
            first_change(checker, claim, divisor, start, end - divisor) == end - divisor)
            reject(checker, "the period is not the least: %zu is one too", divisor);
    if (start > 0 && claim->values[start - 1] == claim->values[end - 1])
        reject(checker, "the period starts sooner: it holds at %zu too", start - 1);
}

static void check_sum(Checker *checker, const HeapClaim *claim) {
    checker->line = claim->heaps_line;
    uint32_t sum = 0;
    for (size_t i = 0; i < claim->heap_count; i++) {
        uint64_t heap = claim->heaps[i];
        if (heap >= claim->count && !claim->period)
            reject(checker, "heap %" PRIu64 " is past the table, and there is no period", heap);
        if (heap >= claim->count)
            heap = claim->preperiod + (heap - claim->preperiod) % claim->period;
        sum ^= claim->values[heap];
    }
    if (sum != claim->nim)
        reject(checker, "the heaps have the nim value %" PRIu32 ", not %" PRId64, sum, claim->nim);
}

void verify_heap_game(Checker *checker) {
    Takes takes = takes_read(checker);
    if (scan_optional_line(checker, "misere")) {
        verify_misere(checker, &takes);
        return;
    }
    HeapClaim claim = {0};
    declare(checker, ":");
    if (scan_optional_line(checker, "period"))
        read_period(checker, &claim);
    if (scan_optional_line(checker, "heaps"))
        read_heaps(checker, &claim);
    read_values(checker, &claim);
    if (!claim.period && !claim.heaps)
        declare(checker, " Heaps 0 to %zu have the listed nim values.", claim.count - 1);

    if (claim.period)
        check_period(checker, &takes, &claim);
    if (claim.least)
        check_least(checker, &claim);
    if (claim.heaps)
        check_sum(checker, &claim);
    checker->line = 0;
    verify_nim_values(checker, &takes, claim.values, claim.count);
}
