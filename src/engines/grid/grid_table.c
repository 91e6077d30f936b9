/* Keeps the round in which the search found each position lost for the runner. */
#include "base/memory.h"
#include "engines/grid/grid_search.h"

/* 0 stands for never. */
typedef uint16_t Round;

/* The positions with one side to move, a board after a board. */
typedef struct Side {
    Round *rounds;   /* one for each bit */
    uint64_t *alive; /* the cells that have no round yet; only while the search runs */
} Side;

struct GridTable {
    Layout layout;
    GridResult result;
    Round *starts; /* one for each board */
    Side before_jump, after_jump;
};

/* Returns whether any cell is still alive. */
static bool record_side(Side *side, size_t words, size_t board, Round round, const uint64_t *now) {
    uint64_t *alive = side->alive + board * words, left = 0;
    Round *rounds = side->rounds + board * words * 64;
    for (size_t i = 0; i < words; i++) {
        for (uint64_t lost = alive[i] & ~now[i]; lost; lost &= lost - 1)
            rounds[64 * i + (size_t)__builtin_ctzll(lost)] = round;
        alive[i] &= now[i];
        left |= alive[i];
    }
    return left != 0;
}

static void record(void *user, size_t board, int64_t round, const uint64_t *safe,
                   const uint64_t *escapes) {
    GridTable *table = user;
    if (!record_side(&table->before_jump, table->layout.words, board, (Round)round, safe))
        table->starts[board] = (Round)round;
    record_side(&table->after_jump, table->layout.words, board, (Round)round, escapes);
}

static zm_status begin_side(Context *context, const Layout *layout, Side *side) {
    size_t words = layout->boards * layout->words;
    side->rounds = memory_new(context, 64 * words, sizeof *side->rounds);
    side->alive = side->rounds ? memory_new(context, words, sizeof *side->alive) : NULL;
    if (!side->alive)
        return ZM_LIMIT;
    layout_fill(layout, side->alive, 0, layout->columns);
    for (size_t i = layout->words; i < words; i++)
        side->alive[i] = side->alive[i - layout->words];
    return context_poll(context);
}

static zm_status fill(Context *context, GridTable *table) {
    table->starts = memory_new(context, table->layout.boards, sizeof *table->starts);
    if (!table->starts)
        return ZM_LIMIT;
    TRY(begin_side(context, &table->layout, &table->before_jump));
    TRY(begin_side(context, &table->layout, &table->after_jump));
    TRY(grid_search(context, &table->layout, record, table, &table->result));
    if (table->result.rounds > UINT16_MAX)
        return fail_limit(context,
                          "a table of positions holds chases of fewer than %d jumps, and this "
                          "board has longer ones: try a smaller board",
                          UINT16_MAX);
    return ZM_OK;
}

zm_status grid_table_new(Context *context, const Grid *grid, GridTable **out) {
    double side_bytes = (8 * sizeof(Round) + 1) * layout_bytes(grid, context->kernel);
    TRY(grid_search_require(context, grid, 2 * side_bytes));
    GridTable *table = memory_new(context, 1, sizeof *table);
    if (!table)
        return ZM_LIMIT;
    table->layout = layout_new(grid, context->kernel);
    zm_status status = fill(context, table);
    memory_free(context, table->before_jump.alive);
    memory_free(context, table->after_jump.alive);
    if (status == ZM_OK)
        *out = table;
    else
        grid_table_free(context, table);
    return status;
}

void grid_table_free(Context *context, GridTable *table) {
    if (!table)
        return;
    memory_free(context, table->starts);
    memory_free(context, table->before_jump.rounds);
    memory_free(context, table->after_jump.rounds);
    memory_free(context, table);
}

const GridResult *grid_table_result(const GridTable *table) { return &table->result; }

static int64_t jumps_of(Round round) { return round ? round : GRID_NEVER; }

static int64_t look_up(const Layout *layout, const Side *side, GridCell chaser, GridCell runner) {
    chaser = layout_turn(layout, chaser);
    Mirror mirror = layout_mirror_of(layout, chaser);
    size_t board = layout_board(layout, layout_reflect(layout, mirror, chaser));
    size_t bit = layout_bit(layout, layout_reflect(layout, mirror, layout_turn(layout, runner)));
    return jumps_of(side->rounds[board * layout->words * 64 + bit]);
}

int64_t grid_after_start(const GridTable *table, GridCell chaser) {
    const Layout *layout = &table->layout;
    if (table->result.capture == 0)
        return 0;
    chaser = layout_turn(layout, chaser);
    chaser = layout_reflect(layout, layout_mirror_of(layout, chaser), chaser);
    return jumps_of(table->starts[layout_board(layout, chaser)]);
}

int64_t grid_before_jump(const GridTable *table, GridCell chaser, GridCell runner) {
    return look_up(&table->layout, &table->before_jump, chaser, runner);
}

int64_t grid_after_jump(const GridTable *table, GridCell chaser, GridCell runner) {
    if (chaser.x == runner.x && chaser.y == runner.y)
        return 0;
    return look_up(&table->layout, &table->after_jump, chaser, runner);
}
