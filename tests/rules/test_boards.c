/* The gallery's board games, and their twins in bench/boards, against plain rules on arrays. */
#include "base/random.h"
#include "support/ask.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 16, MOST_MOVES = 64 };

/* A cell holds 0, or the side that owns it: 1 for the first player, and -1 for the second. */
typedef struct Board {
    int rows, columns, mover;
    int value; /* so far, for the first player: points, or the side that has won */
    int cells[SIDE][SIDE];
    char move[32]; /* that led here */
} Board;

typedef struct Plain {
    const char *name, *rows, *columns;
    bool scored;
    void (*start)(Board *board, Random *random);
    int (*moves)(const Board *board, Board *options);
    void (*pack)(const Board *board, int64_t *position);
} Plain;

static bool holds(const Board *board, int y, int x, int side) {
    return y >= 0 && x >= 0 && y < board->rows && x < board->columns && board->cells[y][x] == side;
}

/* How many of a side's cells follow this one in a direction. */
static int run_of(const Board *board, int y, int x, int dy, int dx, int side) {
    int length = 0;
    while ((dy || dx) && holds(board, y += dy, x += dx, side))
        length++;
    return length;
}

static Board *place(const Board *board, int y, int x, Board *option) {
    *option = *board;
    option->cells[y][x] = board->mover;
    option->mover = -board->mover;
    return option;
}

static int connect_moves(const Board *board, Board *options) {
    int count = 0, side = board->mover;
    for (int x = 0; x < board->columns && !board->value; x++) {
        int y = 0;
        while (y < board->rows && board->cells[y][x])
            y++;
        if (y == board->rows)
            continue;
        Board *next = place(board, y, x, &options[count++]);
        snprintf(next->move, sizeof next->move, "%d", x + 1);
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = 0; dx <= 1; dx++)
                if (run_of(next, y, x, dy, dx, side) + run_of(next, y, x, -dy, -dx, side) >= 3)
                    next->value = side;
    }
    return count;
}

static void othello_start(Board *board, Random *random) {
    (void)random;
    for (int i = 0; i < 4; i++)
        board->cells[board->rows / 2 - i / 2][board->columns / 2 - i % 2] = i % 3 ? 1 : -1;
}

static int othello_placings(const Board *board, Board *options) {
    int count = 0, side = board->mover;
    for (int i = 0; i < board->rows * board->columns; i++) {
        int y = i / board->columns, x = i % board->columns, turned = 0;
        if (board->cells[y][x])
            continue;
        Board *next = place(board, y, x, &options[count]);
        for (int direction = 0; direction < 9; direction++) {
            int dy = direction / 3 - 1, dx = direction % 3 - 1;
            int length = run_of(board, y, x, dy, dx, -side);
            if (holds(board, y + (length + 1) * dy, x + (length + 1) * dx, side))
                for (; length > 0; length--, turned++)
                    next->cells[y + length * dy][x + length * dx] = side;
        }
        next->value = 0;
        for (int j = 0; j < SIDE * SIDE; j++)
            next->value += next->cells[j / SIDE][j % SIDE];
        snprintf(next->move, sizeof next->move, "%c%d", 'a' + x, y + 1);
        count += turned > 0;
    }
    return count;
}

static int othello_moves(const Board *board, Board *options) {
    Board passed = *board;
    passed.mover = -board->mover;
    strcpy(passed.move, "pass");
    int count = othello_placings(board, options);
    if (count > 0 || othello_placings(&passed, options) == 0)
        return count;
    options[0] = passed;
    return 1;
}

/* The cells are the dots, lines and boxes of the picture. */
static void dots_start(Board *board, Random *random) {
    (void)random;
    board->rows = 2 * board->rows + 1;
    board->columns = 2 * board->columns + 1;
}

static int closed_boxes(const Board *board) {
    int count = 0;
    for (int y = 1; y < board->rows; y += 2)
        for (int x = 1; x < board->columns; x += 2)
            count += board->cells[y - 1][x] && board->cells[y + 1][x] && board->cells[y][x - 1] &&
                     board->cells[y][x + 1];
    return count;
}

static int dots_moves(const Board *board, Board *options) {
    int count = 0;
    for (int y = 0; y < board->rows; y++)
        for (int x = 1 - y % 2; x < board->columns; x += 2) {
            if (board->cells[y][x])
                continue;
            Board *next = place(board, y, x, &options[count++]);
            int boxes = closed_boxes(next) - closed_boxes(board);
            next->value += board->mover * boxes;
            next->mover = boxes ? board->mover : -board->mover;
            snprintf(next->move, sizeof next->move, "%d %d %s", y / 2 + 1, x / 2 + 1,
                     y % 2 ? "down" : "across");
        }
    return count;
}

/* A few pawns at random, since a whole army plays for too long. */
static void breakthrough_start(Board *board, Random *random) {
    for (int pawn = 0; pawn < 4; pawn++) {
        int y, x, side = pawn % 2 ? -1 : 1;
        do {
            y = (int)random_below(random, (uint64_t)board->rows - 1) + pawn % 2;
            x = board->columns - 1 - (int)random_below(random, 3);
        } while (board->cells[y][x]);
        board->cells[y][x] = side;
    }
    board->mover = random_below(random, 2) ? 1 : -1;
}

static int pawn_moves(const Board *board, Board *options) {
    int count = 0, side = board->mover;
    for (int i = 0; i < 3 * board->rows * board->columns; i++) {
        int y = i / 3 / board->columns, x = i / 3 % board->columns, to = x + i % 3 - 1;
        if (board->cells[y][x] != side ||
            !(holds(board, y + side, to, 0) || (to != x && holds(board, y + side, to, -side))))
            continue;
        Board *next = place(board, y + side, to, &options[count++]);
        next->cells[y][x] = 0;
        next->value = y + side == 0 || y + side == board->rows - 1 ? side : 0;
        snprintf(next->move, sizeof next->move, "%c%d %c%d", 'a' + x, y + 1, 'a' + to,
                 y + side + 1);
    }
    return count;
}

static int breakthrough_moves(const Board *board, Board *options) {
    Board replies[MOST_MOVES];
    int count = board->value ? 0 : pawn_moves(board, options);
    for (int i = 0; i < count; i++)
        if (!options[i].value && pawn_moves(&options[i], replies) == 0)
            options[i].value = board->mover;
    return count;
}

static int minimax(const Plain *game, const Board *board) {
    Board options[MOST_MOVES];
    int count = game->moves(board, options), best = board->value;
    for (int i = 0; i < count; i++) {
        int value = minimax(game, &options[i]);
        if (i == 0 || value * board->mover > best * board->mover)
            best = value;
    }
    return best;
}

/* The bits of a side's cells, when a step along a row or a column adds so much to the index. */
static int64_t bits_of(const Board *board, int side, int per_row, int per_column) {
    uint64_t bits = 0;
    for (int y = 0; y < board->rows; y++)
        for (int x = 0; x < board->columns; x++)
            bits |= (uint64_t)(board->cells[y][x] == side) << (y * per_row + x * per_column);
    return (int64_t)bits;
}

static void pack_columns(const Board *board, int64_t *position) {
    position[0] = bits_of(board, board->mover, 1, board->rows + 1);
    position[1] = bits_of(board, -board->mover, 1, board->rows + 1);
}

static void pack_rows(const Board *board, int64_t *position) {
    position[0] = bits_of(board, 1, board->columns, 1);
    position[1] = bits_of(board, -1, board->columns, 1);
}

static void pack_lines(const Board *board, int64_t *position) {
    for (int i = 1; i < board->rows * board->columns; i += 2)
        position[0] |= (int64_t)(board->cells[i / board->columns][i % board->columns] != 0)
                       << i / 2;
}

/* Saves the game and its twin with a start that is a parameter. */
static void write_from_anywhere(const Plain *game) {
    char path[4096], text[8192];
    snprintf(path, sizeof path, SOURCE_ROOT "/games/%s.lua", game->name);
    char *source = read_file(path, NULL);
    snprintf(text, sizeof text, "%s\nparams, start = {'at[]'}\n", source);
    write_file("anywhere.lua", text);
    free(source);
    snprintf(path, sizeof path, SOURCE_ROOT "/bench/boards/%s.c", game->name);
    source = read_file(path, NULL);
    snprintf(text, sizeof text, "#define start unused\n%s\nconst char *params = \"at[]\";\n",
             source);
    write_file("anywhere.c", text);
    free(source);
}

static void check_every_move(const Plain *game, const Board *board, const char *answer) {
    static const char *const winners[] = {"second", "draw", "first"};
    Board options[MOST_MOVES];
    int count = game->moves(board, options), listed = 0;
    for (const char *at = answer; (at = strstr(at, "{\"move\":")); at++)
        listed++;
    assert_int_equal(listed, count);
    for (int i = 0; i < count; i++) {
        char expected[128];
        int value = (minimax(game, &options[i]) - board->value) * board->mover;
        int size = snprintf(expected, sizeof expected, "{\"move\":\"%s\",\"winner\":\"%s\"",
                            options[i].move, winners[1 + (value > 0) - (value < 0)]);
        if (game->scored)
            snprintf(expected + size, sizeof expected - (size_t)size,
                     ",\"plies\":null,\"score\":%d}", value);
        assert_contains(answer, expected);
    }
}

/* Makes `plies` random moves, none of which ends the game, and checks the moves that are left. */
static void check_endings(const Plain *game, int rows, int columns, int plies) {
    Random random = {(uint64_t)(SIDE * rows + columns)};
    write_from_anywhere(game);
    for (int checked = 0; checked < 10;) {
        Board board = {rows, columns, .mover = 1}, options[MOST_MOVES], replies[MOST_MOVES];
        if (game->start)
            game->start(&board, &random);
        int ply = 0;
        for (int tries = 0; ply < plies && tries < 4 * plies; tries++) {
            Board *next = &options[random_below(&random, (uint64_t)game->moves(&board, options))];
            if (game->moves(next, replies) > 0) {
                board = *next;
                ply++;
            }
        }
        if (ply < plies)
            continue;
        int64_t position[2] = {0};
        char at[64];
        game->pack(&board, position);
        snprintf(at, sizeof at, "%" PRId64 ",%" PRId64, position[0], position[1]);
        for (int in_c = 0; in_c <= HAS_COMPILER; in_c++)
            check_every_move(
                game, &board,
                ask("solve anywhere.%s %s=%d %s=%d at=[%s] --first %d --every-move --json",
                    in_c ? "c" : "lua", game->rows, rows, game->columns, columns, at,
                    board.mover == 1 ? 1 : 2));
        checked++;
    }
}

static void connect_four(void **state) {
    (void)state;
    const Plain game = {"connect-four", "height", "width", .moves = connect_moves,
                        .pack = pack_columns};
    check_endings(&game, 4, 4, 8);
    check_endings(&game, 1, 9, 3);
    check_endings(&game, 9, 2, 6);
    check_endings(&game, 6, 7, 34);
    check_endings(&game, 4, 8, 25);
    check_endings(&game, 7, 8, 48);
    assert_contains(ask_with(NULL, "solve connect-four width=4 height=4 --audit").notes,
                    "all 161029 positions");
    ask_fails(ZM_BAD_INPUT, "64 at most", "solve connect-four width=8 height=8");
    ask_fails(ZM_BAD_INPUT, "needs a column", "solve connect-four width=0 height=4");
}

static void othello(void **state) {
    (void)state;
    const Plain game = {"othello",     "rows",        "columns", true,
                        othello_start, othello_moves, pack_rows};
    assert_string_equal(ask_field("score", "solve othello rows=4 columns=4 --json"), "-8");
    check_endings(&game, 4, 6, 15);
    check_endings(&game, 8, 8, 56);
    check_endings(&game, 4, 16, 57);
    ask_fails(ZM_BAD_INPUT, "4, 6, 8", "solve othello rows=4 columns=5");
    ask_fails(ZM_BAD_INPUT, "64 cells", "solve othello rows=8 columns=10");
}

static void dots_and_boxes(void **state) {
    (void)state;
    const Plain game = {"dots-and-boxes", "rows",     "columns", true,
                        dots_start,       dots_moves, pack_lines};
    assert_string_equal(ask_field("score", "solve dots-and-boxes rows=2 columns=3 --json"), "-2");
    check_endings(&game, 1, 2, 1);
    check_endings(&game, 3, 2, 11);
    check_endings(&game, 5, 5, 55);
    ask_fails(ZM_BAD_INPUT, "64 lines", "solve dots-and-boxes rows=5 columns=6");
}

static void breakthrough(void **state) {
    (void)state;
    const Plain game = {"breakthrough",     "rows",   "columns", false, breakthrough_start,
                        breakthrough_moves, pack_rows};
    check_endings(&game, 4, 3, 0);
    check_endings(&game, 4, 16, 0);
    check_endings(&game, 5, 4, 2);
    assert_contains(ask_with("quit\n", "play breakthrough rows=5 columns=2").answer,
                    "BB\nBB\n..\nWW\nWW\n");
    ask_fails(ZM_BAD_INPUT, "needs 4 rows", "solve breakthrough rows=3 columns=3");
}

static void assert_same(const char *ours, const char *theirs, const char *rest) {
    char *expected = strdup(ask("table '%s' %s --format csv", theirs, rest));
    assert_string_equal(ask("table '%s' %s --format csv", ours, rest), expected);
    free(expected);
}

static void cram_loses_nothing_by_its_regions_and_its_key(void **state) {
    (void)state;
    write_file(
        "whole.lua",
        "settings = {'rows', 'columns'}\n"
        "function start() return 0 end\n"
        "function moves(covered)\n"
        "  local function lay(domino) if covered & domino == 0 then to(covered | domino) end end\n"
        "  for i = 0, rows * columns - 1 do\n"
        "    if (i + 1) % columns > 0 then lay(3 << i) end\n"
        "    if i // columns + 1 < rows then lay(1 << i | 1 << i + columns) end\n"
        "  end\n"
        "end\n");
    const char *boards = "rows=1..4 columns=1..4 --fields nim,plies,wins";
    assert_same("cram", "whole.lua", boards);
    if (HAS_COMPILER)
        assert_same(SOURCE_ROOT "/bench/boards/cram.c", "whole.lua", boards);
    assert_string_equal(ask_field("nim", "solve cram rows=5 columns=4 --fields nim --json"), "2");
    const char *strips[] = {"rows=1 columns=63", "rows=32 columns=1"};
    for (int i = 0; i < 2; i++) {
        char *nim = strdup(ask_field("nim", "solve paper-strip n=%d --json", i ? 32 : 63));
        assert_string_equal(ask_field("nim", "solve cram %s --fields nim --json", strips[i]), nim);
        free(nim);
    }
    ask_fails(ZM_BAD_INPUT, "64 at most", "solve cram rows=8 columns=8");
}

static void domineering_has_a_twin(void **state) {
    (void)state;
    skip_unless(HAS_COMPILER);
    assert_same(SOURCE_ROOT "/bench/boards/domineering.c", "domineering",
                "rows=2..4 columns=1..4 --fields name,plies,wins");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(connect_four),
        TEST(othello),
        TEST(dots_and_boxes),
        TEST(breakthrough),
        TEST(cram_loses_nothing_by_its_regions_and_its_key),
        TEST(domineering_has_a_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
