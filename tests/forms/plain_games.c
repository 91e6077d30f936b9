#include "forms/plain_games.h"

#include "support/support.h"

#include <stdlib.h>

void pool_fill(Pool *pool, Forms *forms, Random *random, bool all_small) {
    memset(pool, 0, sizeof *pool);
    for (int game = 1; game < POOL_SIZE; game++) {
        Braces braces = braces_open(forms);
        for (Player player = LEFT; player <= RIGHT; player++) {
            int count = (int)random_below(random, POOL_OPTIONS + !all_small) + all_small;
            pool->counts[game][player] = count;
            for (int i = 0; i < count; i++) {
                int option = (int)random_below(random, (uint64_t)game);
                pool->options[game][player][i] = option;
                braces_add(forms, &braces, player, pool->forms[option]);
            }
        }
        pool->forms[game] = braces_close(forms, &braces);
    }
}

bool pool_wins(Pool *pool, int a, int b, int c, Player mover) {
    signed char *known = &pool->wins[a][b][c][mover];
    Player other = opponent(mover);
    if (*known)
        return *known > 0;
    bool wins = false;
    for (int i = 0; i < pool->counts[a][mover]; i++)
        wins = wins || !pool_wins(pool, pool->options[a][mover][i], b, c, other);
    for (int i = 0; i < pool->counts[b][mover]; i++)
        wins = wins || !pool_wins(pool, a, pool->options[b][mover][i], c, other);
    for (int i = 0; i < pool->counts[c][other]; i++)
        wins = wins || !pool_wins(pool, a, b, pool->options[c][other][i], other);
    *known = wins ? 1 : -1;
    return wins;
}

static GridWalls *known_walls[1 << 16];

static void build_scaffolds(Forms *forms, Form form, GridWalls *out) {
    for (Player player = LEFT; player <= RIGHT; player++)
        for (uint32_t i = 0; i < form_option_count(forms, form, player); i++) {
            const GridWalls *option = grid_walls(forms, form_option(forms, form, player, i));
            int sign = player ? -1 : 1, *wall = out->walls[player];
            for (int point = 0; point < GRID_POINTS; point++) {
                int taxed = option->walls[opponent(player)][point] - sign * (point - GRID);
                wall[point] = !i || sign * taxed > sign * wall[point] ? taxed : wall[point];
            }
        }
}

const GridWalls *grid_walls(Forms *forms, Form form) {
    assert_true(form < COUNT_OF(known_walls));
    if (known_walls[form])
        return known_walls[form];
    GridWalls *out = known_walls[form] = calloc(1, sizeof *out);
    assert_non_null(out);
    Plain plain;
    int meeting = 0;
    if (form_is_number(forms, form) && form_is_plain(forms, form, &plain) &&
        !dyadic_exponent(plain.number)) {
        out->walls[LEFT][0] = (int)dyadic_floor(plain.number) * GRID;
    } else {
        build_scaffolds(forms, form, out);
        while (meeting + 1 < GRID_POINTS && out->walls[LEFT][meeting] > out->walls[RIGHT][meeting])
            meeting++;
        assert_int_equal(out->walls[LEFT][meeting], out->walls[RIGHT][meeting]);
    }
    out->temperature = meeting - GRID;
    for (int point = meeting; point < GRID_POINTS; point++)
        out->walls[LEFT][point] = out->walls[RIGHT][point] = out->walls[LEFT][meeting];
    return out;
}

void grid_forget(void) {
    for (size_t i = 0; i < COUNT_OF(known_walls); i++) {
        free(known_walls[i]);
        known_walls[i] = NULL;
    }
}
