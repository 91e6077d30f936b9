/* games/cram.lua in C, for up to 62 columns. */
#include <zermelo_rules.h>

const char *settings = "rows columns";
static int down;
static uint64_t top, left;

void setup(const zm_value *setting) {
    down = (int)setting[1].number + 1;
    top = (UINT64_C(1) << (down - 1)) - 1;
    left = 0;
    for (int row = 0; row < setting[0].number; row++)
        left |= UINT64_C(1) << row * down;
}

void start(const zm_value *parameter) {
    (void)parameter;
    to((int64_t)(top * left));
}

static void leave(uint64_t cells) {
    int parts = 0;
    cells &= cells << 1 | cells >> 1 | cells << down | cells >> down;
    while (cells) {
        uint64_t region = 0, grown = cells & -cells;
        while (region != grown) {
            region = grown;
            grown = (region | region << 1 | region >> 1 | region << down | region >> down) & cells;
        }
        cells ^= region;
        while (!(region & top))
            region >>= down;
        while (!(region & left))
            region >>= 1;
        if (parts++)
            plus((int64_t)region);
        else
            to((int64_t)region);
    }
    if (!parts)
        to(0);
}

void moves(const int64_t *p, int count) {
    (void)count;
    uint64_t cells = (uint64_t)p[0];
    for (uint64_t rest = cells; rest; rest &= rest - 1) {
        uint64_t at = rest & -rest;
        int i = __builtin_ctzll(at);
        if (cells & at << 1) {
            leave(cells ^ at ^ at << 1);
            as("%d %d across", i / down + 1, i % down + 1);
        }
        if (cells & at << down) {
            leave(cells ^ at ^ at << down);
            as("%d %d down", i / down + 1, i % down + 1);
        }
    }
}

static inline uint64_t flip(uint64_t cells, uint64_t edge, int step) {
    uint64_t image = 0;
    for (; cells; cells = (cells & ~edge) >> step)
        image = image << step | (cells & edge);
    return image;
}

static inline uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

int key(int64_t *p, int count) {
    uint64_t cells = (uint64_t)p[0], mirror = flip(cells, left, 1);
    p[0] = (int64_t)least(least(cells, mirror),
                          least(flip(cells, top, down), flip(mirror, top, down)));
    return count;
}
