/* four.lua in C. */
#include <zermelo_rules.h>

const char *params = "played[]", *settings = "w h";
const int stuck = DRAW;
static int w, h;

void setup(const zm_value *setting) {
    w = (int)setting[0].number;
    h = (int)setting[1].number;
}

static int64_t drop(int64_t all, int64_t c) { return all | (all + (INT64_C(1) << c * (h + 1))); }

void start(const zm_value *parameter) {
    int64_t me = 0, all = 0;
    for (int i = 0; i < parameter->count; i++) {
        me ^= all;
        all = drop(all, parameter->items[i].number - 1);
    }
    to(me, all);
}

static int line(int64_t b, int d) {
    b &= b >> d;
    return (b & b >> 2 * d) != 0;
}

int over(const int64_t *p, int count) {
    (void)count;
    int64_t b = p[0] ^ p[1];
    return line(b, 1) || line(b, h) || line(b, h + 1) || line(b, h + 2) ? LOSS : 0;
}

void moves(const int64_t *p, int count) {
    (void)count;
    for (int i = 0; i < w; i++) {
        int c = w / 2 + (1 - 2 * (i % 2)) * ((i + 1) / 2);
        if (!(p[1] >> (c * (h + 1) + h - 1) & 1)) {
            to(p[0] ^ p[1], drop(p[1], c));
            as("%d", c + 1);
        }
    }
}
