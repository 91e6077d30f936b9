/* games/domineering.lua in C, for boards of two rows or more. */
#include <zermelo_rules.h>

const char *settings = "rows columns";
const char *players[2] = {"Vertical", "Horizontal"};
const int partisan = 1;
static int columns;
static uint64_t corners[2]; /* where each player's domino may have its top left cell */

void setup(const zm_value *setting) {
    int rows = (int)setting[0].number;
    columns = (int)setting[1].number;
    corners[0] = corners[1] = 0;
    for (int i = 0; i < rows * columns; i++) {
        corners[0] |= (uint64_t)(i / columns < rows - 1) << i;
        corners[1] |= (uint64_t)(i % columns < columns - 1) << i;
    }
}

void start(const zm_value *parameter) {
    (void)parameter;
    to(0);
}

void moves(const int64_t *p, int count) {
    (void)count;
    uint64_t covered = (uint64_t)p[0];
    int step = turn == 1 ? columns : 1;
    for (uint64_t rest = corners[turn - 1] & ~(covered | covered >> step); rest; rest &= rest - 1) {
        uint64_t cell = rest & -rest;
        to((int64_t)(covered | cell | cell << step));
        as("%d %d", __builtin_ctzll(cell) / columns + 1, __builtin_ctzll(cell) % columns + 1);
    }
}
