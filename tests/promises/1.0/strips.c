// Paint `width` adjacent free squares of some strips. A player with no move loses.
#include <zermelo_rules.h>

const char *params = "strips[]", *settings = "width";
const char *players[2] = {"Ann", "Ben"};
const int stuck = LOSS;
static int64_t width;

void setup(const zm_value *setting) { width = setting[0].number; }

void start(const zm_value *parameter) {
    to(parameter[0].items[0].number);
    for (int i = 1; i < parameter[0].count; i++)
        plus(parameter[0].items[i].number);
}

void moves(const int64_t *p, int count) {
    for (int64_t left = 0, right = p[0] - width; right >= 0; left++, right--) {
        to_array(&left, count);
        plus_array(&right, count);
        as("at %d", (int)left + 1);
    }
}

void show(const int64_t *p, int count) { as("%d free", (int)p[count - 1]); }
