#include "arena.h"

#include "scan.h"

#include <stdlib.h>
#include <string.h>

#define NO_PATH UINT32_MAX

static int64_t read_parameter(Checker *checker, const char *name, int64_t least, int64_t most) {
    scan_line(checker, name);
    return scan_number(checker, least, most, name);
}

Arena arena_read_board(Checker *checker) {
    Arena arena = {.checker = checker, .chaser_count = 1, .speed = 1};
    arena.rows = read_parameter(checker, "n", 1, MOST_VERTICES);
    arena.columns = read_parameter(checker, "m", 1, MOST_VERTICES / arena.rows);
    arena.chaser_jump = read_parameter(checker, "a", 0, INT64_MAX);
    arena.runner_jump = read_parameter(checker, "b", 0, INT64_MAX);
    arena.order = (uint32_t)(arena.rows * arena.columns);
    declare(checker, "In catch-me with n = %" PRId64 ", m = %" PRId64, arena.rows, arena.columns);
    declare(checker, ", a = %" PRId64 " and b = %" PRId64, arena.chaser_jump, arena.runner_jump);
    return arena;
}

static bool read_flag(Checker *checker, const char *name) {
    bool given = scan_optional_line(checker, name);
    if (given)
        declare(checker, ", %s", name);
    return given;
}

static int64_t read_level(Checker *checker, const char *name, int64_t least) {
    if (!read_flag(checker, name))
        return least;
    int64_t level = scan_number(checker, least, INT64_MAX, name);
    declare(checker, " = %" PRId64, level);
    return level;
}

static void read_variant(Checker *checker, Arena *arena) {
    arena->lazy = read_flag(checker, "lazy");
    arena->zombies = read_flag(checker, "zombies");
    arena->surround = read_flag(checker, "surround");
    arena->active = read_flag(checker, "active");
    arena->speed = read_level(checker, "speed", 1);
    arena->reach = read_level(checker, "reach", 0);
    if (arena->lazy + arena->zombies + arena->active > 1 ||
        (arena->surround && (arena->zombies || arena->active || arena->reach)) ||
        (arena->speed > 1 && (arena->active || arena->reach)))
        reject(checker, "these variants do not combine");
}

static void read_arcs(Checker *checker, Arena *arena, uint32_t vertex) {
    scan_line(checker, "arcs");
    scan_number(checker, vertex, vertex, "the vertex");
    size_t count = scan_set(checker, arena->order, arena->queue), start = arena->first[vertex];
    arena->ends = enlarge(checker, arena->ends, start + count, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        if (arena->queue[i] == vertex)
            reject(checker, "an arc may not be a loop");
        arena->ends[start + i] = arena->queue[i];
    }
    arena->first[vertex + 1] = start + count;
}

Arena arena_read_graph(Checker *checker) {
    Arena arena = {.checker = checker};
    arena.chaser_count = (uint32_t)read_parameter(checker, "k", 1, MOST_CHASERS);
    declare(checker, "In cops and robber with k = %" PRIu32, arena.chaser_count);
    read_variant(checker, &arena);
    arena.order = (uint32_t)read_parameter(checker, "graph", 1, MOST_VERTICES);
    if (arena.order > (size_t)(checker->end - checker->at))
        reject(checker, "the file is too short for so many vertices");
    size_t first_line = checker->line;
    arena.first = allocate(checker, arena.order + 1, sizeof(size_t));
    arena.distances = allocate(checker, arena.order, sizeof(uint32_t *));
    arena.queue = allocate(checker, arena.order, sizeof(uint32_t));
    arena.reached = allocate(checker, arena.order, sizeof(bool));
    for (uint32_t vertex = 0; vertex < arena.order; vertex++)
        read_arcs(checker, &arena, vertex);
    declare(checker, ", on the graph of %" PRIu32 " vertices and %zu arcs in lines %zu to %zu",
            arena.order, arena.first[arena.order], first_line, checker->line);
    return arena;
}

static uint32_t distance(const Arena *arena, uint32_t from, uint32_t to) {
    if (arena->distances[from])
        return arena->distances[from][to];
    uint32_t *row = allocate(arena->checker, arena->order, sizeof *row), *queue = arena->queue;
    memset(row, 0xFF, arena->order * sizeof *row);
    row[from] = 0;
    queue[0] = from;
    for (size_t head = 0, tail = 1; head < tail; head++)
        for (size_t arc = arena->first[queue[head]]; arc < arena->first[queue[head] + 1]; arc++)
            if (row[arena->ends[arc]] == NO_PATH) {
                row[arena->ends[arc]] = row[queue[head]] + 1;
                queue[tail++] = arena->ends[arc];
            }
    spend(arena->checker, arena->order + arena->first[arena->order]);
    arena->distances[from] = row;
    return row[to];
}

static bool is_held(const Arena *arena, const Chasers *chasers, uint32_t vertex) {
    for (size_t i = 0; i < arena->chaser_count; i++)
        if (chasers->at[i] == vertex)
            return true;
    return false;
}

bool arena_is_free(const Arena *arena, const Chasers *chasers, uint32_t runner) {
    if (arena->surround) {
        for (size_t arc = arena->first[runner]; arc < arena->first[runner + 1]; arc++)
            if (!is_held(arena, chasers, arena->ends[arc]))
                return true;
        return false;
    }
    for (size_t i = 0; arena->reach && i < arena->chaser_count; i++) {
        uint32_t away = distance(arena, chasers->at[i], runner);
        if (away != NO_PATH && away <= arena->reach)
            return false;
    }
    return !is_held(arena, chasers, runner);
}

bool arena_is_refuge(const Arena *arena, const Chasers *chasers, uint32_t vertex) {
    return !is_held(arena, chasers, vertex) &&
           (!(arena->surround || arena->reach) || arena_is_free(arena, chasers, vertex));
}

static int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }

static size_t jumps(const Arena *arena, uint32_t cell, int64_t jump, uint32_t *out) {
    int64_t row = cell / arena->columns, column = cell % arena->columns;
    int64_t last_row = row + smaller(jump, arena->rows - 1 - row);
    size_t count = 0;
    for (int64_t x = row - smaller(jump, row); x <= last_row; x++) {
        int64_t spare = jump - llabs(x - row);
        int64_t last = column + smaller(spare, arena->columns - 1 - column);
        for (int64_t y = column - smaller(spare, column); y <= last; y++)
            out[count++] = (uint32_t)(x * arena->columns + y);
    }
    return count;
}

static size_t single_steps(const Arena *arena, uint32_t vertex, uint32_t *out) {
    size_t count = 0;
    for (size_t arc = arena->first[vertex]; arc < arena->first[vertex + 1]; arc++)
        out[count++] = arena->ends[arc];
    if (!arena->active || count == 0)
        out[count++] = vertex;
    return count;
}

static size_t zombie_steps(const Arena *arena, uint32_t zombie, uint32_t runner, uint32_t *out) {
    size_t count = 0;
    for (size_t arc = arena->first[zombie]; arc < arena->first[zombie + 1]; arc++)
        if (distance(arena, arena->ends[arc], runner) < distance(arena, zombie, runner))
            out[count++] = arena->ends[arc];
    if (count == 0)
        out[count++] = zombie;
    return count;
}

static size_t runs(const Arena *arena, const Chasers *chasers, uint32_t runner, uint32_t *out) {
    size_t count = 0, head = 0;
    arena->reached[out[count++] = runner] = true;
    for (int64_t length = 0; length < arena->speed && head < count; length++)
        for (size_t tail = count; head < tail; head++)
            for (size_t arc = arena->first[out[head]]; arc < arena->first[out[head] + 1]; arc++) {
                uint32_t vertex = arena->ends[arc];
                spend(arena->checker, 1);
                if (!arena->reached[vertex] && !is_held(arena, chasers, vertex))
                    arena->reached[out[count++] = vertex] = true;
            }
    for (size_t i = 0; i < count; i++)
        arena->reached[out[i]] = false;
    return count;
}

size_t arena_escapes(const Arena *arena, const Chasers *chasers, uint32_t runner, uint32_t *out) {
    if (!arena_is_free(arena, chasers, runner))
        return 0;
    size_t count = arena->columns     ? jumps(arena, runner, arena->runner_jump, out)
                   : arena->speed > 1 ? runs(arena, chasers, runner, out)
                                      : single_steps(arena, runner, out);
    spend(arena->checker, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (arena_is_refuge(arena, chasers, out[i]))
            out[kept++] = out[i];
    return kept;
}

size_t arena_steps(const Arena *arena, uint32_t chaser, uint32_t runner, uint32_t *out) {
    size_t count = arena->columns   ? jumps(arena, chaser, arena->chaser_jump, out)
                   : arena->zombies ? zombie_steps(arena, chaser, runner, out)
                                    : single_steps(arena, chaser, out);
    spend(arena->checker, count);
    return count;
}
