/* CodeChef's CATCHMEGRID: a chase on a board, by its theorem or by search. */
#include "base/memory.h"
#include "games/catalogue.h"
#include "games/catch_me/catch_me_parts.h"
#include "store/key_table.h"

typedef struct Searched {
    GridResult result;
    Kernel kernel; /* that found it */
} Searched;

typedef struct CatchMe {
    Game base;
    Grid last_grid; /* of `last`; it has no rows before the first search */
    Searched last;
    int64_t rounds, boards; /* over all searches */
    Chase chase; /* of the last match or certificate, whose table the next may need again */

    /* A game that stays open keeps every search. A Grid's cell is its index in `kept`. */
    bool keeps_searches;
    KeyTable grids;
    Searched *kept;
    size_t kept_room;
} CatchMe;

enum { ROWS, COLUMNS, CHASER_REACH, RUNNER_REACH };

static const Parameter parameters[] = {
    [ROWS] = {.name = "n", .meaning = "the number of rows", .example = "4", .least = 1},
    [COLUMNS] = {.name = "m", .meaning = "the number of columns", .example = "4", .least = 1},
    [CHASER_REACH] = {.name = "a", .meaning = "the chaser's jump", .example = "2"},
    [RUNNER_REACH] = {.name = "b", .meaning = "the runner's jump", .example = "3"},
};

static Grid grid_of(const Value *values) {
    return (Grid){value_int64(&values[ROWS]), value_int64(&values[COLUMNS]),
                  value_int64(&values[CHASER_REACH]), value_int64(&values[RUNNER_REACH])};
}

static bool same_grid(const Grid *a, const Grid *b) {
    return a->rows == b->rows && a->columns == b->columns && a->chaser_reach == b->chaser_reach &&
           a->runner_reach == b->runner_reach;
}

static zm_status open_game(Game *base, const GameRequest *request) {
    CatchMe *game = (CatchMe *)base;
    base->detailed = base->search ? base->offered : base->usual;
    game->keeps_searches = request->stays_open;
    game->grids.context = base->context;
    return ZM_OK;
}

static void close_game(Game *base) {
    CatchMe *game = (CatchMe *)base;
    grid_table_free(base->context, game->chase.table);
    key_table_free(&game->grids);
    memory_free(base->context, game->kept);
}

/* Only a search gives `capture`, and it has no value where the runner wins. */
static bool needs_search(const CatchMe *game, const Grid *grid, FieldSet wanted) {
    return game->base.search ||
           (wanted & FIELD_BIT(FIELD_CAPTURE) && plan_is_chasers(catch_me_plan(grid)));
}

typedef struct Sizing {
    const CatchMe *game;
    FieldSet wanted;
} Sizing;

static zm_status require_position(void *user, const Value *values) {
    const Sizing *sizing = user;
    Grid grid = grid_of(values);
    if (!needs_search(sizing->game, &grid, sizing->wanted))
        return ZM_OK;
    return grid_require(sizing->game->base.context, &grid);
}

/* No position need have both the most rows and the most columns, so if that board does not fit,
 * the positions themselves decide. */
static zm_status prepare(Game *base, const Scope *scope) {
    Sizing sizing = {(CatchMe *)base, scope->wanted};
    if (!sizing.game->base.search && !(scope->wanted & FIELD_BIT(FIELD_CAPTURE)))
        return ZM_OK;
    Grid largest = {.rows = scope->spans[ROWS].high, .columns = scope->spans[COLUMNS].high};
    if (grid_require(base->context, &largest) == ZM_OK)
        return ZM_OK;
    return scope->each(scope, require_position, &sizing);
}

static zm_status keep_search(CatchMe *game, const Grid *grid, Searched searched) {
    size_t index = game->grids.count;
    Handle handle;
    TRY(memory_grow(game->base.context, &game->kept, &game->kept_room, index + 1, sizeof searched));
    TRY(key_table_add_bytes(&game->grids, grid, sizeof *grid, &handle));
    *key_table_cell(&game->grids, handle) = index;
    game->kept[index] = searched;
    return ZM_OK;
}

/* Sets `last` to the board's search. */
static zm_status search(CatchMe *game, const Grid *grid) {
    if (same_grid(grid, &game->last_grid))
        return ZM_OK;
    Handle handle = key_table_find_bytes(&game->grids, grid, sizeof *grid);
    Searched searched = {.kernel = game->base.context->kernel};
    if (handle) {
        searched = game->kept[*key_table_cell(&game->grids, handle)];
    } else {
        TRY(grid_solve(game->base.context, grid, &searched.result));
        game->rounds += searched.result.rounds;
        game->boards += searched.result.boards;
        if (game->keeps_searches)
            TRY(keep_search(game, grid, searched));
    }
    game->last_grid = *grid;
    game->last = searched;
    return ZM_OK;
}

static zm_status solve(Game *base, const Value *values, FieldSet wanted, Answer *out) {
    CatchMe *game = (CatchMe *)base;
    Grid grid = grid_of(values);
    if (!needs_search(game, &grid, wanted)) {
        bool caught = plan_is_chasers(catch_me_plan(&grid));
        answer_begin(out, caught ? WINNER_FIRST : WINNER_SECOND, METHOD_CLOSED_FORM);
        return ZM_OK;
    }
    TRY(search(game, &grid));
    bool caught = game->last.result.capture != GRID_NEVER;
    answer_begin(out, caught ? WINNER_FIRST : WINNER_SECOND, METHOD_SEARCH);
    if (caught)
        answer_set(out, FIELD_CAPTURE, game->last.result.capture);
    return ZM_OK;
}

static Winner winner_with(const Value *values, size_t index, int64_t number) {
    Value changed[COUNT_OF(parameters)];
    memcpy(changed, values, sizeof changed);
    changed[index] = value_integer(number);
    Grid grid = grid_of(changed);
    return plan_is_chasers(catch_me_plan(&grid)) ? WINNER_FIRST : WINNER_SECOND;
}

/* A longer jump never harms a side, and a larger board never harms the runner. So the winner
 * changes once at most along any parameter, and bisection finds where. */
static zm_status tally(Game *base, const Value *values, size_t index, Span span, FieldSet wanted,
                       AnswerCounter *count, void *user, bool *counted) {
    *counted = !base->search && !(wanted & FIELD_BIT(FIELD_CAPTURE));
    if (!*counted)
        return ZM_OK;
    Winner early = winner_with(values, index, span.low);
    int64_t last_early = span.low;
    for (int64_t high = span.high; last_early < high;) {
        int64_t middle = high - (high - last_early) / 2;
        if (winner_with(values, index, middle) == early)
            last_early = middle;
        else
            high = middle - 1;
    }
    Answer answer;
    answer_begin(&answer, early, METHOD_CLOSED_FORM);
    TRY(count(user, &answer, (uint64_t)(last_early - span.low) + 1));
    answer_begin(&answer, other_side(early), METHOD_CLOSED_FORM);
    return count(user, &answer, (uint64_t)(span.high - last_early));
}

static void tell_best_start(const GridResult *result, Text *how) {
    text_add(how, " With best play he starts on ");
    catch_me_tell_cell(result->start, how);
    text_format(how, " and catches " RUNNER_NAME " in %s jump%s.", wide_text(result->capture).text,
                result->capture == 1 ? "" : "s");
}

static zm_status explain(Game *base, const Value *values, const Answer *answer, Text *how,
                         Text *basis) {
    CatchMe *game = (CatchMe *)base;
    Grid grid = grid_of(values);
    catch_me_tell_plan(&grid, how);
    if (answer->method == METHOD_SEARCH) {
        TRY(search(game, &grid));
        if (answer->winner == WINNER_FIRST && game->last.result.capture > 0)
            tell_best_start(&game->last.result, how);
        text_format(basis, "a retrograde search of the whole game, on the %s kernel",
                    kernel_name(game->last.kernel));
    } else {
        text_add(basis, "the theorem of the CATCHMEGRID editorial");
        if (grid.chaser_reach < 2)
            text_add(basis, ", extended to jumps of 0 and 1");
    }
    return ZM_OK;
}

static zm_status figures(Game *base, Figures *out) {
    const CatchMe *game = (CatchMe *)base;
    figures_add(out, "rounds", value_integer(game->rounds));
    figures_add(out, "boards", value_integer(game->boards));
    return ZM_OK;
}

/* A table's work is its positions times its rounds. Up to 64 x 64 nobody waits for it. */
static bool is_quick_to_search(const Grid *grid) {
    double cells = (double)grid->rows * (double)grid->columns;
    return cells * cells * ((double)grid->rows + (double)grid->columns) <= 0x1p31;
}

zm_status catch_me_chase(Game *base, const Value *values, int64_t limit, const Chase **out) {
    Chase *chase = &((CatchMe *)base)->chase;
    Grid grid = grid_of(values);
    *out = chase;
    if (!same_grid(&grid, &chase->grid)) {
        grid_table_free(base->context, chase->table);
        *chase = (Chase){.grid = grid};
    }
    chase->jump_limit = limit == NO_MOVE_LIMIT ? NO_JUMP_LIMIT
                        : limit >= 0           ? limit
                                               : (Wide)grid.rows + grid.columns;
    if (chase->table || !(base->search || is_quick_to_search(&grid)))
        return ZM_OK;
    return grid_table_new(base->context, &grid, &chase->table);
}

static zm_status certify(Game *base, const Value *values, SafeFile *file) {
    Grid grid = grid_of(values);
    TRY(catch_me_can_certify(base->context, &grid));
    const Chase *chase = &(Chase){.grid = grid};
    if (plan_is_chasers(catch_me_plan(&grid)))
        TRY(catch_me_chase(base, values, DEFAULT_MOVE_LIMIT, &chase));
    return catch_me_certify(base->context, chase, file);
}

static const GameOps game_ops = {.open = open_game,
                                 .close = close_game,
                                 .prepare = prepare,
                                 .solve = solve,
                                 .explain = explain,
                                 .tally = tally,
                                 .figures = figures,
                                 .match = &catch_me_match,
                                 .certify = certify};

static const char rules[] =
    "The board has n rows and m columns, counted from 1. Yahor, the chaser, picks a cell, and "
    "Alex, the runner, then picks another. They jump in turn, Yahor first: Yahor to any cell "
    "within Manhattan distance a, and Alex within b. Either may stay. Yahor wins by landing on "
    "Alex, and Alex by escaping for ever. This is CodeChef's CATCHMEGRID; the order of play is our "
    "reading of its editorial.";

const GameFamily catch_me_family = {
    .game = {.ops = &game_ops,
             .name = "catch-me",
             .rules = rules,
             .example = "n=4 m=4 a=2 b=3",
             .players = {CHASER_NAME, RUNNER_NAME},
             .parameters = parameters,
             .parameter_count = COUNT_OF(parameters),
             .offered = FIELD_BIT(FIELD_WINNER) | FIELD_BIT(FIELD_NAME) | FIELD_BIT(FIELD_CAPTURE),
             .usual = FIELD_BIT(FIELD_WINNER) | FIELD_BIT(FIELD_NAME),
             .may_be_endless = true},
    .size = sizeof(CatchMe),
    .summary = "a chase on a board, in jumps of bounded length"};
