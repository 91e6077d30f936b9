/* games/dots-and-boxes.lua in C. */
#include <zermelo_rules.h>

const char *settings = "rows columns";
const int scored = 1;
static int span;                     /* of a row of the picture */
static uint64_t lines, boxes[64][2]; /* the sides of each box beside a line, or 0 */

static int line(int x, int y) { return (y * span + x) / 2; }

void setup(const zm_value *setting) {
    int rows = (int)setting[0].number, columns = (int)setting[1].number;
    span = 2 * columns + 1;
    lines = 0;
    for (int i = 0; i < 64; i++)
        boxes[i][0] = boxes[i][1] = 0;
    for (int y = 1; y < 2 * rows; y += 2)
        for (int x = 1; x < 2 * columns; x += 2) {
            const int sides[] = {line(x - 1, y), line(x + 1, y), line(x, y - 1), line(x, y + 1)};
            uint64_t box = 0;
            for (int i = 0; i < 4; i++)
                box |= UINT64_C(1) << sides[i];
            for (int i = 0; i < 4; i++)
                boxes[sides[i]][i % 2] = box;
            lines |= box;
        }
}

void start(const zm_value *parameter) {
    (void)parameter;
    to(0);
}

void moves(const int64_t *p, int count) {
    (void)count;
    uint64_t open = lines & ~(uint64_t)p[0];
    for (uint64_t rest = open; rest; rest &= rest - 1) {
        uint64_t drawn = rest & -rest;
        int i = __builtin_ctzll(drawn), place = 2 * i + 1;
        int closed = ((boxes[i][0] & open) == drawn) + ((boxes[i][1] & open) == drawn);
        to(p[0] | (int64_t)drawn);
        as("%d %d %s", place / span / 2 + 1, place % span / 2 + 1,
           place / span % 2 ? "down" : "across");
        if (closed) {
            gain(closed);
            again();
        }
    }
}
