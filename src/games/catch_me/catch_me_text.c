/* Pictures of catch-me's board, and sentences on how it is won. */
#include "games/catch_me/catch_me_parts.h"

/* The largest board that is drawn, in 80 columns. */
enum { DRAWN_ROWS = 40, DRAWN_COLUMNS = 25 };

void catch_me_tell_cell(GridCell cell, Text *out) {
    text_format(out, "(%s, %s)", wide_text(cell.x + 1).text, wide_text(cell.y + 1).text);
}

static bool runner_is_placed(const Chase *chase, const ChasePosition *at) {
    return !position_is_start(at) && board_cells(&chase->grid) > 1;
}

static char mark_of(const Chase *chase, const ChasePosition *at, GridCell cell) {
    bool chaser = at->stage != CHASER_STARTS && same_cell(cell, at->chaser);
    bool runner = runner_is_placed(chase, at) && same_cell(cell, at->runner);
    if (chaser && runner)
        return 'X';
    if (chaser || runner)
        return chaser ? 'Y' : 'A';
    bool jumps = !position_is_start(at) && !position_is_over(at);
    return jumps && chase_allows(chase, at, cell) ? '+' : '.';
}

static void draw_board(const Chase *chase, const ChasePosition *at, Text *out) {
    int margin = chase->grid.rows < 10 ? 1 : 2, width = chase->grid.columns < 10 ? 2 : 3;
    text_repeat(out, ' ', (size_t)margin);
    for (int y = 0; y < chase->grid.columns; y++)
        text_format(out, "%*d", width, y + 1);
    for (int x = 0; x < chase->grid.rows; x++) {
        text_format(out, "\n%*d", margin, x + 1);
        for (int y = 0; y < chase->grid.columns; y++)
            text_format(out, "%*c", width, mark_of(chase, at, (GridCell){x, y}));
    }
    text_add_char(out, '\n');
}

static void tell_places(const Chase *chase, const ChasePosition *at, Text *out) {
    text_add(out, CHASER_NAME " is on ");
    catch_me_tell_cell(at->chaser, out);
    if (runner_is_placed(chase, at)) {
        text_add(out, " and " RUNNER_NAME " on ");
        catch_me_tell_cell(at->runner, out);
        text_format(out, ", after %s of " CHASER_NAME "'s %s jump%s", wide_text(at->jumps).text,
                    wide_text(chase->jump_limit).text, chase->jump_limit == 1 ? "" : "s");
    }
    text_add(out, ".\n");
}

zm_status catch_me_draw(const Chase *chase, const ChasePosition *at, Text *out) {
    const Grid *grid = &chase->grid;
    if (grid->rows <= DRAWN_ROWS && grid->columns <= DRAWN_COLUMNS)
        draw_board(chase, at, out);
    else
        text_format(out, "The board is %s x %s, too large to draw.\n", wide_text(grid->rows).text,
                    wide_text(grid->columns).text);
    if (at->stage != CHASER_STARTS)
        tell_places(chase, at, out);
    return text_status(out);
}

static void tell_chasers_plan(const Grid *grid, Plan plan, Text *out) {
    GridCell centre = board_centre(grid);
    text_add(out, CHASER_NAME " can start in the middle, on ");
    catch_me_tell_cell(centre, out);
    if (chaser_bound_after_start(grid, centre) == 1) {
        text_add(out, ", from where one jump reaches every cell.");
    } else if (plan == PLAN_CENTRE) {
        text_add(out, ", from where he reaches all but one corner. If " RUNNER_NAME
                      " hides there, he steps to ");
        catch_me_tell_cell((GridCell){grid->rows / 2, grid->columns / 2}, out);
        text_add(out, ", and the only safe corner is too far for " RUNNER_NAME ".");
    } else if (plan == PLAN_STRAIGHT) {
        text_format(out, ", and jump straight towards " RUNNER_NAME ": he gains %s each round.",
                    wide_text(grid->chaser_reach - grid->runner_reach).text);
    } else if (grid->rows == 1 || grid->columns == 1) {
        text_add(out, ", and drive " RUNNER_NAME " to the end of the line, keeping far enough back "
                      "that " RUNNER_NAME " cannot jump over him to safety.");
    } else if (plan == PLAN_DIAGONAL) {
        text_add(out, ", get onto " RUNNER_NAME
                      "'s diagonal, and advance along it until " RUNNER_NAME " is cornered.");
    } else {
        text_format(out,
                    ", and advance along the middle %s, keeping to " RUNNER_NAME
                    "'s side: the board is too narrow for " RUNNER_NAME " to get past.",
                    grid->rows <= grid->columns ? "row" : "column");
    }
}

static void tell_rectangle(const Grid *grid, Text *out) {
    GridCell far = runner_rectangle(grid);
    text_add(out, RUNNER_NAME " keeps to the corners of the rectangle from (1, 1) to ");
    catch_me_tell_cell(far, out);
    text_format(out,
                ". The two corners next to his own are %s apart, so " CHASER_NAME
                ", whose jump is %s, never covers both.",
                wide_text((Wide)far.x + far.y).text, wide_text(grid->chaser_reach).text);
}

void catch_me_tell_plan(const Grid *grid, Text *out) {
    Plan plan = catch_me_plan(grid);
    switch (plan) {
    case PLAN_ONLY_CELL:
        text_add(out,
                 CHASER_NAME " takes the only cell, and " RUNNER_NAME " has nowhere to start.");
        break;
    case PLAN_STAY:
        text_add(out, CHASER_NAME " cannot move, so " RUNNER_NAME " stays where he starts.");
        break;
    case PLAN_SQUARE:
        text_add(out, RUNNER_NAME " keeps to a square of four cells, where he can always step to "
                                  "one that is not next to " CHASER_NAME ".");
        break;
    case PLAN_CORNERS:
        text_add(out, RUNNER_NAME " always jumps to the corner farthest from " CHASER_NAME
                                  ", which is out of " CHASER_NAME "'s reach.");
        break;
    case PLAN_RECTANGLE:
        tell_rectangle(grid, out);
        break;
    default:
        tell_chasers_plan(grid, plan, out);
    }
}
