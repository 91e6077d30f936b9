/* Nim values in scalar code, a heap at a time: from every split, or by the rare/common method that
 * the published programs use.
 *
 *     heap naive|sparse GAME LAST
 *
 * GAME is an octal code such as 0.07, or grundy. It prints a JSON object with the value of heap
 * LAST, the largest value, and how many of the heaps from 1 have the value 0. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 64, MOST_BOUND = 1 << 15, FIRST_MASK_AT = 1024 };

typedef struct Game {
    int digits[MOST_DIGITS + 1];
    size_t length;
    size_t gap; /* the least difference of a split's parts */
} Game;

typedef struct Solver {
    Game game;
    uint16_t *values;
    unsigned bound;                /* a power of two above all values */
    uint8_t common[2][MOST_BOUND]; /* by the heap's parity, and by value */
    uint32_t *rare, rare_count;
    uint16_t *rare_values;
    uint8_t seen[MOST_BOUND + 1];
} Solver;

static bool read_game(const char *word, Game *game) {
    if (strcmp(word, "grundy") == 0) {
        *game = (Game){.digits = {4}, .length = 1, .gap = 1};
        return true;
    }
    if (!*word || !strchr("04", *word) || word[1] != '.')
        return false;
    *game = (Game){.digits = {*word - '0'}, .length = 1};
    for (word += 2; *word >= '0' && *word <= '7' && game->length <= MOST_DIGITS; word++)
        game->digits[game->length++] = *word - '0';
    return !*word;
}

static void list_if_rare(Solver *solver, uint32_t heap) {
    if (solver->common[heap % 2][solver->values[heap]])
        return;
    solver->rare[solver->rare_count] = heap;
    solver->rare_values[solver->rare_count++] = solver->values[heap];
}

/* Tries each set of bits, alone and with the heap's parity where all splits take alike modulo 2. */
static void choose_mask(Solver *solver, uint32_t count) {
    static int64_t lead[2][MOST_BOUND]; /* at heaps of each parity: even sums of bits, less odd */
    memset(lead, 0, sizeof lead);
    for (uint32_t heap = 1; heap < count; heap++)
        lead[heap % 2][solver->values[heap]]++;
    for (int parity = 0; parity < 2; parity++)
        for (unsigned bit = 1; bit < solver->bound; bit *= 2)
            for (unsigned with = bit; with < solver->bound; with = (with + 1) | bit) {
                int64_t without = lead[parity][with ^ bit];
                lead[parity][with ^ bit] += lead[parity][with];
                lead[parity][with] = without - lead[parity][with];
            }
    bool splits_at[2] = {false, false};
    for (size_t taken = 0; taken < solver->game.length; taken++)
        splits_at[taken % 2] |= (solver->game.digits[taken] & 4) != 0;

    static const int sides[3][2] = {{1, 1}, {1, 0}, {0, 1}};
    int64_t best = INT64_MIN;
    unsigned mask = 1, kind = 0;
    for (unsigned bits = 1; bits < solver->bound; bits++)
        for (unsigned k = 0; k < 3; k++) {
            int64_t score =
                (1 - 2 * sides[k][0]) * lead[0][bits] + (1 - 2 * sides[k][1]) * lead[1][bits];
            if (score > best && (!k || !splits_at[k % 2]))
                best = score, mask = bits, kind = k;
        }
    for (unsigned value = 0; value < MOST_BOUND; value++)
        for (int parity = 0; parity < 2; parity++)
            solver->common[parity][value] = __builtin_parity(value & mask) == sides[kind][parity];
    solver->rare_count = 0;
    for (uint32_t heap = 1; heap < count; heap++)
        list_if_rare(solver, heap);
}

static void mark_unsplit(Solver *solver, uint32_t heap) {
    memset(solver->seen, 0, solver->bound + 1);
    for (uint32_t taken = 1; taken < solver->game.length && taken <= heap; taken++)
        if (solver->game.digits[taken] & (taken < heap ? 2 : 1))
            solver->seen[solver->values[heap - taken]] = 1;
}

static unsigned first_unseen(const Solver *solver) {
    return (unsigned)strlen((const char *)solver->seen);
}

static unsigned naive_value(Solver *solver, uint32_t heap) {
    const uint16_t *values = solver->values;
    uint8_t *seen = solver->seen;
    for (size_t taken = 0; taken < solver->game.length && taken < heap; taken++) {
        size_t rest = heap - taken;
        size_t last = solver->game.digits[taken] & 4 ? (rest - solver->game.gap) / 2 : 0;
#pragma GCC unroll 8
        for (size_t left = 1; left <= last; left++)
            seen[values[left] ^ values[rest - left]] = 1;
    }
    return first_unseen(solver);
}

static void mark_rare(Solver *solver, size_t rest) {
    const uint16_t *values = solver->values + rest, *rare_values = solver->rare_values;
    const uint32_t *rare = solver->rare;
    uint8_t *seen = solver->seen, zero = seen[0];
    size_t count = solver->rare_count;
    while (count && rare[count - 1] >= rest)
        count--;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        seen[rare_values[i] ^ *(values - rare[i])] = 1;
    if (solver->game.gap && rest % 2 == 0) /* that may have marked two equal parts */
        seen[0] = zero;
}

/* Returns how many of the unseen values no split of `rest` has. */
static unsigned seek_unseen(Solver *solver, size_t rest, unsigned unseen) {
    const uint16_t *left = solver->values + 1, *right = solver->values + rest - 1;
    size_t count = (rest - solver->game.gap) / 2;
    uint8_t *seen = solver->seen;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        size_t option = (size_t)left[i] ^ *(right - i);
        if (__builtin_expect(!seen[option], 0)) {
            seen[option] = 1;
            if (!--unseen)
                break;
        }
    }
    return unseen;
}

static unsigned sparse_value(Solver *solver, uint32_t heap) {
    for (size_t taken = 0; taken < solver->game.length; taken++)
        if (solver->game.digits[taken] & 4)
            mark_rare(solver, heap - taken);
    const uint8_t *common = solver->common[heap % 2];
    unsigned guess = 0, unseen = 0;
    for (; guess < solver->bound && common[guess] <= solver->seen[guess]; guess++)
        unseen += !solver->seen[guess];
    memset(solver->seen + guess, 1, solver->bound - guess);
    for (size_t taken = 0; unseen && taken < solver->game.length; taken++)
        if (solver->game.digits[taken] & 4)
            unseen = seek_unseen(solver, heap - taken, unseen);
    return unseen ? first_unseen(solver) : guess;
}

static bool solve(Solver *solver, bool sparse, uint32_t last) {
    unsigned largest = 0, zeros = 0;
    for (uint32_t heap = 1; heap <= last; heap++) {
        bool masked = sparse && heap >= FIRST_MASK_AT;
        if (masked && !(heap & (heap - 1)))
            choose_mask(solver, heap);
        mark_unsplit(solver, heap);
        unsigned value = masked ? sparse_value(solver, heap) : naive_value(solver, heap);
        if (value == MOST_BOUND)
            return false;
        solver->values[heap] = (uint16_t)value;
        if (masked)
            list_if_rare(solver, heap);
        solver->bound <<= value == solver->bound;
        largest = value > largest ? value : largest;
        zeros += !value;
    }
    printf("{\"last\": %u, \"largest\": %u, \"zeros\": %u}\n", solver->values[last], largest,
           zeros);
    return true;
}

int main(int argc, char **argv) {
    static Solver solver = {.bound = 2};
    unsigned long last = argc == 4 ? strtoul(argv[3], NULL, 10) : 0;
    if (!last || last >= UINT32_MAX || !read_game(argv[2], &solver.game) ||
        (strcmp(argv[1], "naive") != 0 && strcmp(argv[1], "sparse") != 0)) {
        fputs("usage: heap naive|sparse GAME LAST\n", stderr);
        return 2;
    }
    solver.values = calloc(last + 1, sizeof *solver.values);
    solver.rare = calloc(last + 1, sizeof *solver.rare);
    solver.rare_values = calloc(last + 1, sizeof *solver.rare_values);
    if (solver.values && solver.rare && solver.rare_values &&
        solve(&solver, strcmp(argv[1], "sparse") == 0, (uint32_t)last))
        return 0;
    fputs("heap: out of memory, or a value is too large\n", stderr);
    return 3;
}
