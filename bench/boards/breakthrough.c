/* games/breakthrough.lua in C. */
#include <zermelo_rules.h>

const char *settings = "rows columns";
const char *players[2] = {"White", "Black"};
const int partisan = 1;
static int columns;
static uint64_t first_row, last_row, first_column, last_column;

void setup(const zm_value *setting) {
    int rows = (int)setting[0].number;
    columns = (int)setting[1].number;
    first_row = (UINT64_C(1) << columns) - 1;
    last_row = first_row << (rows - 1) * columns;
    first_column = 0;
    for (int row = 0; row < rows; row++)
        first_column |= UINT64_C(1) << row * columns;
    last_column = first_column << (columns - 1);
}

void start(const zm_value *parameter) {
    (void)parameter;
    to((int64_t)(first_row | first_row << columns), (int64_t)(last_row | last_row >> columns));
}

int over(const int64_t *p, int count) {
    (void)count;
    return (uint64_t)p[0] & last_row ? wins(1) : (uint64_t)p[1] & first_row ? wins(2) : 0;
}

void moves(const int64_t *p, int count) {
    (void)count;
    int is_white = turn == 1;
    uint64_t mine = (uint64_t)p[!is_white], theirs = (uint64_t)p[is_white];
    for (uint64_t rest = mine; rest; rest &= rest - 1) {
        uint64_t pawn = rest & -rest, ahead = is_white ? pawn << columns : pawn >> columns;
        uint64_t targets =
            (ahead & ~first_column) >> 1 | (ahead & ~theirs) | (ahead & ~last_column) << 1;
        for (targets &= ~mine; targets; targets &= targets - 1) {
            uint64_t target = targets & -targets;
            int64_t moved = (int64_t)(mine ^ pawn ^ target), others = (int64_t)(theirs & ~target);
            int i = __builtin_ctzll(pawn), j = __builtin_ctzll(target);
            to(is_white ? moved : others, is_white ? others : moved);
            as("%c%d %c%d", 'a' + i % columns, i / columns + 1, 'a' + j % columns, j / columns + 1);
        }
    }
}
