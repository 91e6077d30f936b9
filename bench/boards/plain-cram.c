/* plain-cram.lua in C. */
#include <zermelo_rules.h>

const char *settings = "r c";
static int r, c;

void setup(const zm_value *setting) {
    r = (int)setting[0].number;
    c = (int)setting[1].number;
}

static void parts(int64_t s) {
    int w = r + 1;
    while (s) {
        uint64_t p = 0, q = (uint64_t)(s & -s);
        while (p != q) {
            p = q;
            q = (p | p << 1 | p >> 1 | p << w | p >> w) & (uint64_t)s;
        }
        s ^= (int64_t)p;
        if (p & (p - 1)) {
            while (!(p & ((UINT64_C(1) << w) - 1)))
                p >>= w;
            plus((int64_t)p);
        }
    }
}

void start(const zm_value *parameter) {
    (void)parameter;
    int64_t s = 0;
    for (int j = 0; j < c; j++)
        s |= ((INT64_C(1) << r) - 1) << j * (r + 1);
    to(s);
}

void moves(const int64_t *p, int count) {
    (void)count;
    for (int d = 1; d <= r + 1; d += r)
        for (int64_t m = p[0] & p[0] >> d; m; m &= m - 1) {
            int64_t b = m & -m;
            to(0);
            parts(p[0] ^ b ^ b << d);
        }
}
