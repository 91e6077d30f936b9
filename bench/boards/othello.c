/* games/othello.lua in C. */
#include <zermelo_rules.h>

const char *settings = "rows columns";
const char *players[2] = {"Black", "White"};
const int partisan = 1, scored = 1;
static int rows, columns, steps[4];
static uint64_t board, inner[4]; /* the cells that a line with each step can pass through */

void setup(const zm_value *setting) {
    rows = (int)setting[0].number;
    columns = (int)setting[1].number;
    board = UINT64_MAX >> (64 - rows * columns);
    uint64_t middle = 0;
    for (int row = 0; row < rows; row++)
        middle |= ((UINT64_C(1) << (columns - 1)) - 2) << row * columns;
    for (int i = 0; i < 4; i++) {
        steps[i] = i ? columns + i - 2 : 1;
        inner[i] = steps[i] == columns ? board : middle;
    }
}

void start(const zm_value *parameter) {
    (void)parameter;
    int64_t corner = INT64_C(1) << ((rows / 2 - 1) * columns + columns / 2 - 1);
    to(corner << 1 | corner << columns, corner | corner << (columns + 1));
}

static inline uint64_t shift(uint64_t cells, int step) {
    return step > 0 ? cells << step : cells >> -step;
}

/* The unbroken lines of `discs` that start one step from these cells. */
static inline uint64_t lines_from(uint64_t cells, uint64_t discs, int step) {
    uint64_t lines = 0;
    while ((cells = shift(cells, step) & discs))
        lines |= cells;
    return lines;
}

static uint64_t playable(uint64_t mine, uint64_t theirs) {
    uint64_t cells = 0;
    for (int i = 0; i < 4; i++)
        cells |= lines_from(mine, theirs & inner[i], steps[i]) << steps[i] |
                 lines_from(mine, theirs & inner[i], -steps[i]) >> steps[i];
    return cells & board & ~(mine | theirs);
}

static uint64_t enclosed(uint64_t mine, uint64_t theirs, uint64_t cell) {
    uint64_t discs = 0;
    for (int i = 0; i < 4; i++) {
        uint64_t up = lines_from(cell, theirs & inner[i], steps[i]);
        uint64_t down = lines_from(cell, theirs & inner[i], -steps[i]);
        discs |= (up << steps[i] & mine ? up : 0) | (down >> steps[i] & mine ? down : 0);
    }
    return discs;
}

void moves(const int64_t *p, int count) {
    (void)count;
    uint64_t mine = (uint64_t)p[turn - 1], theirs = (uint64_t)p[2 - turn];
    uint64_t cells = playable(mine, theirs);
    if (!cells && playable(theirs, mine)) {
        to(p[0], p[1]);
        as("pass");
    }
    for (; cells; cells &= cells - 1) {
        uint64_t cell = cells & -cells, discs = enclosed(mine, theirs, cell);
        int64_t more = (int64_t)(mine | discs | cell), fewer = (int64_t)(theirs ^ discs);
        to(turn == 1 ? more : fewer, turn == 1 ? fewer : more);
        gain(1 + 2 * __builtin_popcountll(discs));
        as("%c%d", 'a' + __builtin_ctzll(cell) % columns, __builtin_ctzll(cell) / columns + 1);
    }
}
