/* domineering.c with what a specialist would add: a key, and an early end once one side has more
 * moves that the other cannot spoil than the other can make at all. That keeps the winner, but not
 * the plies. A position is the free cells, on a board of 2 to 8 rows and columns. */
#include <zermelo_rules.h>

const char *settings = "rows columns";
const char *players[2] = {"Vertical", "Horizontal"};
const int partisan = 1;

#define LEFT UINT64_C(0x0101010101010101) /* a row has 8 bits, however many columns there are */
static int rows, columns;

void setup(const zm_value *setting) {
    rows = (int)setting[0].number;
    columns = (int)setting[1].number;
}

void start(const zm_value *parameter) {
    (void)parameter;
    to((int64_t)((LEFT >> 8 * (8 - rows)) * ((UINT64_C(1) << columns) - 1)));
}

/* The top left cells of the dominoes that fit, for a step of 8 down or 1 across. */
static inline uint64_t corners(uint64_t cells, int step) {
    return cells & cells >> step & (step == 1 ? ~(LEFT << 7) : UINT64_MAX);
}

static inline uint64_t reach(uint64_t cells, int step) {
    return corners(cells, step) | corners(cells, step) << step;
}

/* How many fit at once. Each round lays one at the start of every run. */
static inline int most_moves(uint64_t cells, int step) {
    int count = 0;
    for (uint64_t all; (all = corners(cells, step));) {
        uint64_t first = all & ~(all << step);
        count += __builtin_popcountll(first);
        cells &= ~(first | first << step);
    }
    return count;
}

int over(const int64_t *p, int count) {
    (void)count;
    uint64_t cells = (uint64_t)p[0];
    int mine = turn == 1 ? 8 : 1, theirs = 9 - mine;
    if (most_moves(cells & ~reach(cells, theirs), mine) > most_moves(cells, theirs))
        return WIN;
    return most_moves(cells & ~reach(cells, mine), theirs) >= most_moves(cells, mine) ? LOSS : 0;
}

void moves(const int64_t *p, int count) {
    (void)count;
    uint64_t cells = (uint64_t)p[0];
    int step = turn == 1 ? 8 : 1;
    for (uint64_t rest = corners(cells, step); rest; rest &= rest - 1) {
        uint64_t cell = rest & -rest;
        to((int64_t)(cells ^ cell ^ cell << step));
        as("%d %d", __builtin_ctzll(cell) / 8 + 1, __builtin_ctzll(cell) % 8 + 1);
    }
}

static inline uint64_t swap_bits(uint64_t cells, uint64_t low, int shift) {
    return (cells & low * LEFT) << shift | (cells >> shift & low * LEFT);
}

static inline uint64_t least_upright(uint64_t cells) {
    uint64_t upside_down = __builtin_bswap64(cells) >> 8 * (8 - rows);
    return cells < upside_down ? cells : upside_down;
}

/* Cells that nobody can use do not count, and mirror images are alike. */
int key(int64_t *p, int count) {
    uint64_t cells = reach((uint64_t)p[0], 1) | reach((uint64_t)p[0], 8);
    uint64_t mirror = swap_bits(swap_bits(swap_bits(cells, 0x55, 1), 0x33, 2), 0x0f, 4);
    uint64_t a = least_upright(cells), b = least_upright(mirror >> (8 - columns));
    p[0] = (int64_t)(a < b ? a : b);
    return count;
}
