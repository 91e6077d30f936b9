/* games/connect-four.lua in C, for heights up to 19. */
#include <stdlib.h>
#include <zermelo_rules.h>

const char *settings = "width height";
const int stuck = DRAW;
static int width, height;
static uint64_t feet, board;

void setup(const zm_value *setting) {
    width = (int)setting[0].number;
    height = (int)setting[1].number;
    feet = 0;
    for (int column = 0; column < width; column++)
        feet |= UINT64_C(1) << column * (height + 1);
    board = (feet << height) - feet;
}

void start(const zm_value *parameter) {
    (void)parameter;
    to(0, 0);
}

static inline uint64_t threats_along(uint64_t discs, int step) {
    uint64_t left = discs << step, right = discs >> step;
    return (left & left << step & (left << 2 * step | right)) |
           (right & right >> step & (right >> 2 * step | left));
}

static inline uint64_t threats(uint64_t discs) {
    return (discs << 1 & discs << 2 & discs << 3) | threats_along(discs, height) |
           threats_along(discs, height + 1) | threats_along(discs, height + 2);
}

static inline uint64_t fours(uint64_t discs, int step) {
    discs &= discs >> step;
    return discs & discs >> 2 * step;
}

int over(const int64_t *p, int count) {
    (void)count;
    uint64_t b = (uint64_t)p[1];
    return fours(b, 1) | fours(b, height) | fours(b, height + 1) | fours(b, height + 2) ? LOSS : 0;
}

static inline int count_bits(uint64_t bits) {
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

void moves(const int64_t *p, int count) {
    (void)count;
    uint64_t mine = (uint64_t)p[0], theirs = (uint64_t)p[1];
    uint64_t empty = board ^ (mine | theirs), open = ((mine | theirs) + feet) & empty;
    uint64_t winning = threats(mine), danger = threats(theirs) & empty;
    uint64_t cells = (UINT64_C(1) << height) - 1;
    for (int column = 1; column <= width; column++, cells <<= height + 1) {
        uint64_t disc = open & cells;
        if (!disc)
            continue;
        int rank = disc & winning                ? 200
                   : disc & danger               ? 100
                   : (open | disc << 1) & danger ? -1
                                                 : count_bits(threats(mine | disc) & empty);
        to((int64_t)theirs, (int64_t)(mine | disc));
        as("%d", column);
        prefer(rank * width - abs(2 * column - width - 1));
    }
}

int key(int64_t *p, int count) {
    (void)count;
    uint64_t sum = (uint64_t)p[0] + (uint64_t)(p[0] | p[1]), mirror = 0, rest = sum;
    for (int column = 0; column < width; column++, rest >>= height + 1)
        mirror = mirror << (height + 1) | (rest & ((UINT64_C(2) << height) - 1));
    p[0] = (int64_t)mirror < (int64_t)sum ? (int64_t)mirror : (int64_t)sum;
    return 1;
}
