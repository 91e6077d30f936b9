/* catch-me, and cops and robber. */
#include "pursuit.h"

#include "checks.h"
#include "scan.h"

#include <stdio.h>

void chasers_sort(const Arena *arena, Chasers *chasers) {
    for (size_t i = 1; i < arena->chaser_count; i++) {
        uint32_t vertex = chasers->at[i];
        size_t place = i;
        for (; place > 0 && chasers->at[place - 1] > vertex; place--)
            chasers->at[place] = chasers->at[place - 1];
        chasers->at[place] = vertex;
    }
}

void chasers_read(const Arena *arena, Chasers *out) {
    for (size_t i = 0; i < arena->chaser_count; i++)
        out->at[i] =
            (uint32_t)scan_number(arena->checker, 0, arena->order - 1, "a chaser's vertex");
    chasers_sort(arena, out);
}

void reject_position(const Arena *arena, const Chasers *chasers, uint32_t runner,
                     const char *fault) {
    char places[MOST_CHASERS * sizeof " 4294967295"] = "";
    for (size_t i = 0, size = 0; i < arena->chaser_count; i++)
        size += (size_t)snprintf(places + size, sizeof places - size, " %" PRIu32, chasers->at[i]);
    arena->checker->line = 0;
    reject(arena->checker, "with the chasers on%s and the runner on %" PRIu32 ", %s", places,
           runner, fault);
}

static void verify_pursuit(const Arena *arena, const char *chasers, const char *runner) {
    if (scan_winner(arena->checker)) {
        uint32_t moves = verify_capture(arena);
        declare(arena->checker, ", the first player, %s, wins within %" PRIu32 " move%s.", chasers,
                moves, moves == 1 ? "" : "s");
    } else {
        verify_escape(arena);
        declare(arena->checker, ", the second player, %s, escapes for ever.", runner);
    }
}

void verify_catch_me(Checker *checker) {
    Arena arena = arena_read_board(checker);
    verify_pursuit(&arena, "Yahor", "Alex");
}

void verify_cops(Checker *checker) {
    Arena arena = arena_read_graph(checker);
    verify_pursuit(&arena, "with the cops", "the robber");
}
