/* Checks that the runner can stay on safe vertices for ever: he has one wherever the chasers start,
 * and from one he can reach another whatever they do.
 *
 * Each multiset of chasers has a rank, and a row of bits in each of two tables:
 *
 *     safe      the certificate's sets, with the chasers to move
 *     answered  the runner, to move, has been seen to have an escape to a safe vertex
 *
 * Only a vertex that is in some set has a bit, its column, so a few corners serve a huge board. */
#include "pursuit.h"
#include "scan.h"

#include <string.h>

typedef struct Haven {
    const Arena *arena;
    size_t *weights; /* weights[i * (order + 1) + v] counts multisets of i + 1 vertices below v */
    size_t multisets, words;
    uint32_t *column_of, *vertex_of; /* column 0 is that of the vertices in no set */
    uint32_t columns;
    uint64_t *safe, *answered;
    uint32_t *vertices, *steps; /* `order` of scratch, and `order` for each chaser */

    /* The positions in hand: these chasers, and the runners in the listed words of `runners`. */
    Chasers from;
    const uint64_t *runners;
    uint32_t *busy_words;
    size_t busy_count;
    uint32_t runner; /* one of them; against zombies, the only one */
} Haven;

static bool has(const uint64_t *row, uint32_t column) {
    return row[column / 64] >> column % 64 & 1;
}

static void count_multisets(Haven *haven) {
    Checker *checker = haven->arena->checker;
    size_t width = haven->arena->order + 1, most = (size_t)(checker->end - checker->at);
    for (size_t i = 0; i < haven->arena->chaser_count; i++) {
        haven->weights = enlarge(checker, haven->weights, (i + 1) * width, sizeof(size_t));
        size_t *row = haven->weights + i * width;
        row[0] = 0;
        for (size_t v = 1; v < width; v++) {
            haven->multisets = row[v] = row[v - 1] + (i == 0 ? 1 : (row - width)[v]);
            if (haven->multisets > most)
                reject(checker, "the file is too short to list all places of the chasers");
        }
    }
}

/* Where the rows of these chasers start. */
static size_t row_of(const Haven *haven, const Chasers *chasers) {
    size_t rank = 0;
    for (size_t i = 0; i < haven->arena->chaser_count; i++)
        rank += haven->weights[i * (haven->arena->order + 1) + chasers->at[i]];
    return rank * haven->words;
}

/* Goes to the multiset of the next rank. */
static void advance(const Arena *arena, Chasers *chasers) {
    size_t i = 0;
    while (i + 1 < arena->chaser_count && chasers->at[i] == chasers->at[i + 1])
        chasers->at[i++] = 0;
    chasers->at[i]++;
}

/* Reads the lines, and goes back to the first. */
static void choose_columns(Haven *haven) {
    Checker *checker = haven->arena->checker;
    const char *at = checker->at;
    size_t line = checker->line;
    haven->column_of = allocate(checker, haven->arena->order, sizeof(uint32_t));
    haven->vertex_of = allocate(checker, haven->arena->order + 1, sizeof(uint32_t));
    haven->columns = 1;
    for (Chasers chasers; scan_next_line(checker);) {
        chasers_read(haven->arena, &chasers);
        size_t count = scan_set(checker, haven->arena->order, haven->vertices);
        for (const uint32_t *vertex = haven->vertices; vertex < haven->vertices + count; vertex++)
            if (!haven->column_of[*vertex]) {
                haven->column_of[*vertex] = haven->columns;
                haven->vertex_of[haven->columns++] = *vertex;
            }
    }
    haven->words = (haven->columns + 63) / 64;
    checker->at = at;
    checker->line = line;
}

/* No set is empty and none is listed twice, so it is enough to count the lines. */
static void read_sets(Haven *haven) {
    const Arena *arena = haven->arena;
    bool *listed = allocate(arena->checker, haven->multisets, sizeof *listed);
    size_t lines = 0;
    for (Chasers chasers; scan_next_line(arena->checker); lines++) {
        chasers_read(arena, &chasers);
        size_t row = row_of(haven, &chasers);
        size_t count = scan_set(arena->checker, arena->order, haven->vertices);
        if (count == 0)
            reject(arena->checker, "the runner has no safe vertex to start on");
        if (listed[row / haven->words])
            reject(arena->checker, "these chasers are listed twice");
        listed[row / haven->words] = true;
        for (size_t i = 0; i < count; i++) {
            uint32_t vertex = haven->vertices[i], column = haven->column_of[vertex];
            if (!arena_is_refuge(arena, &chasers, vertex))
                reject(arena->checker, "the runner is caught on %" PRIu32, vertex);
            haven->safe[row + column / 64] |= 1ULL << column % 64;
        }
    }
    arena->checker->line = 0;
    if (lines != haven->multisets)
        reject(arena->checker, "the chasers can stand in %zu ways, and only %zu are listed",
               haven->multisets, lines);
}

static bool can_escape(Haven *haven, const Chasers *chasers, size_t row, uint32_t runner) {
    size_t count = arena_escapes(haven->arena, chasers, runner, haven->vertices);
    for (size_t i = 0; i < count; i++)
        if (has(haven->safe + row, haven->column_of[haven->vertices[i]]))
            return true;
    return false;
}

/* The chasers have moved here. Each runner in hand must have an answer. */
static void check_answers(Haven *haven, const Chasers *moved) {
    Chasers to = *moved;
    chasers_sort(haven->arena, &to);
    size_t row = row_of(haven, &to);
    spend(haven->arena->checker, haven->busy_count);
    for (size_t i = 0; i < haven->busy_count; i++) {
        uint32_t word = haven->busy_words[i];
        uint64_t open = haven->runners[word] & ~haven->answered[row + word];
        haven->answered[row + word] |= open;
        for (; open; open &= open - 1) {
            uint32_t runner = haven->vertex_of[64 * word + (uint32_t)__builtin_ctzll(open)];
            if (!can_escape(haven, &to, row, runner))
                reject_position(haven->arena, &to, runner,
                                "he is caught, or has no move to a safe vertex");
        }
    }
}

/* Tries every move of the chasers from `next` on, of whom at most `movers` leave their places. */
static void try_moves(Haven *haven, Chasers *moved, size_t next, size_t movers) {
    if (next == haven->arena->chaser_count) {
        check_answers(haven, moved);
        return;
    }
    uint32_t place = haven->from.at[next], *steps = haven->steps + next * haven->arena->order;
    size_t count = arena_steps(haven->arena, place, haven->runner, steps);
    for (size_t i = 0; i < count; i++) {
        bool leaves = steps[i] != place;
        moved->at[next] = steps[i];
        if (movers >= leaves)
            try_moves(haven, moved, next + 1, movers - leaves);
    }
}

static void check_runners(Haven *haven, const uint64_t *runners) {
    haven->runners = runners;
    haven->busy_count = 0;
    for (uint32_t word = 0; word < haven->words; word++)
        if (runners[word])
            haven->busy_words[haven->busy_count++] = word;
    spend(haven->arena->checker, haven->words);
    Chasers moved = haven->from;
    try_moves(haven, &moved, 0, haven->arena->lazy ? 1 : haven->arena->chaser_count);
}

/* A zombie's moves depend on where the runner is. */
static void check_each_runner(Haven *haven, const uint64_t *runners, uint64_t *alone) {
    for (uint32_t column = 1; column < haven->columns; column++)
        if (has(runners, column)) {
            haven->runner = haven->vertex_of[column];
            alone[column / 64] = 1ULL << column % 64;
            check_runners(haven, alone);
            alone[column / 64] = 0;
        }
}

void verify_escape(const Arena *arena) {
    Checker *checker = arena->checker;
    Haven haven = {.arena = arena};
    haven.vertices = allocate(checker, arena->order, sizeof(uint32_t));
    count_multisets(&haven);
    choose_columns(&haven);
    haven.safe = allocate(checker, haven.multisets, haven.words * sizeof(uint64_t));
    haven.answered = allocate(checker, haven.multisets, haven.words * sizeof(uint64_t));
    haven.steps = allocate(checker, arena->order, arena->chaser_count * sizeof(uint32_t));
    haven.busy_words = allocate(checker, haven.words, sizeof(uint32_t));
    uint64_t *alone = allocate(checker, haven.words, sizeof *alone);
    read_sets(&haven);
    if (!arena->active) /* he is free on a safe vertex, and may stay there */
        memcpy(haven.answered, haven.safe, haven.multisets * haven.words * sizeof(uint64_t));

    for (size_t rank = 0; rank < haven.multisets; rank++, advance(arena, &haven.from)) {
        const uint64_t *runners = haven.safe + row_of(&haven, &haven.from);
        if (arena->zombies)
            check_each_runner(&haven, runners, alone);
        else
            check_runners(&haven, runners);
    }
}
