/* A thermograph as text. A line and a column each take one step, which is a power of two, so a wall
 * moves by a column from line to line or not at all. */
#include "charts/terminal.h"
#include "charts/thermograph_view.h"

#include <math.h>

enum { FEW_LINES = 10, SIDE = 4 /* the columns beside a stop's label */ };

typedef struct Grid {
    View view;
    Dyadic step;
    int above, below; /* the lines on each side of the temperature 0 */
    int left, right;  /* the columns that the walls take on each side of the mast */
    int columns;
} Grid;

static int steps_in(const Grid *grid, Dyadic length) {
    return (int)((length + grid->step / 2) / grid->step);
}

static Grid grid_of(View view, Dyadic step) {
    Grid grid = {view, .step = step};
    int heat = steps_in(&grid, wide_max(view.graph->temperature, 0));
    grid.above = (int)wide_max(steps_in(&grid, view.top), heat + 1);
    grid.below = (int)(-view.bottom / step);
    grid.left = steps_in(&grid, view.feet[LEFT] - view.graph->mean);
    grid.right = steps_in(&grid, view.graph->mean - view.feet[RIGHT]);
    return grid;
}

/* Whether each corner has a line of its own, with room for a piece of wall before the next. */
static bool shows_every_corner(const Grid *grid) {
    const Wall *walls = grid->view.graph->walls;
    for (const Wall *wall = walls; wall < walls + 2; wall++)
        for (const Corner *corner = wall->corners; corner < wall->corners + wall->count; corner++)
            if (corner->temperature >= grid->view.bottom && corner->temperature % (2 * grid->step))
                return false;
    return true;
}

/* The coarsest that shows everything, or else the finest that fits. */
static Grid choose_grid(View view, Size room) {
    Dyadic step = 1;
    while (step <= (view.top - view.bottom) / 4)
        step *= 2;
    Grid grid = grid_of(view, step);
    while (grid.step > 1 && (grid.above + grid.below < FEW_LINES || !shows_every_corner(&grid))) {
        Grid finer = grid_of(view, grid.step / 2);
        if (finer.above + finer.below >= room.height || finer.left + finer.right >= room.width)
            break;
        grid = finer;
    }
    return grid;
}

/* It rounds as the axis does. */
static int wall_column(const Grid *grid, Player player, int level) {
    Dyadic temperature = wide_max(level, -grid->below) * grid->step;
    return (int)(view_x(&grid->view, wall_value(&grid->view.graph->walls[player], temperature)) -
                 1e-6);
}

static const char *wall_glyph(const Grid *grid, Player player, int level) {
    int column = wall_column(grid, player, level);
    bool slants_above = wall_column(grid, player, level + 1) != column;
    bool slants_below = wall_column(grid, player, level - 1) != column;
    if (level == 0 || (level > -grid->below && slants_above != slants_below))
        return "•";
    return !slants_above ? "│" : player == LEFT ? "/" : "\\";
}

/* Fills the columns beside the walls. On the line of the temperature 0 they have the stop. */
static void put_side(Screen *screen, const Grid *grid, Player player, int level, int columns) {
    FractionText stop = dyadic_text(grid->view.graph->stops[player]);
    int length = (int)strlen(stop.text) + 2;
    bool is_labelled = level == 0 && length <= columns;
    screen_put(screen, "", CLEAR, CLEAR);
    if (is_labelled && player == RIGHT)
        text_format(screen->out, " %s ", stop.text);
    for (int i = is_labelled ? length : 0; i < columns; i++)
        text_add(screen->out, level ? " " : "─");
    if (is_labelled && player == LEFT)
        text_format(screen->out, " %s ", stop.text);
}

static void put_level(Screen *screen, const Grid *grid, int level) {
    int left = wall_column(grid, LEFT, level), right = wall_column(grid, RIGHT, level);
    put_side(screen, grid, LEFT, level, left);
    if (level == grid->above) {
        FractionText mean = dyadic_text(grid->view.graph->mean);
        text_format(screen->out, "↑ %s",
                    left + 2 + (int)strlen(mean.text) <= grid->columns ? mean.text : "");
        return;
    }
    if (left == right) {
        bool is_foot = wall_column(grid, LEFT, level - 1) < wall_column(grid, RIGHT, level - 1);
        text_add(screen->out, is_foot || level == 0 ? "•" : "│");
    } else {
        screen_put(screen, wall_glyph(grid, LEFT, level), screen_ink(OUTCOME_FIRST), CLEAR);
        for (int column = left + 1; column < right; column++)
            screen_put(screen, level ? " " : "─", CLEAR, CLEAR);
        screen_put(screen, wall_glyph(grid, RIGHT, level), screen_ink(OUTCOME_SECOND), CLEAR);
    }
    put_side(screen, grid, RIGHT, level, grid->columns - right - 1);
}

zm_status terminal_thermograph(const Chart *chart, View view, Text *out) {
    int width = chart->size.width, most = width / 3;
    Grid grid = choose_grid(
        view, (Size){width - most - 2 - 2 * SIDE, chart->size.height - FRAME_LINES + 1});
    grid.view.unit = (double)grid.step;
    grid.view.ground = grid.above + 0.5 - 1e-6; /* a temperature between two lines goes up */
    Ticks up = temperature_ticks(&grid.view, 1, most);
    int walls = grid.left + 1 + grid.right;
    int side = (int)fmin(widest_value(view.graph) + SIDE, (width - up.widest - 2 - walls) / 2.0);
    grid.columns = walls + 2 * side;
    grid.view.mast = side + grid.left + 0.5;
    Screen screen = screen_begin(chart, up.widest, out);
    for (int level = grid.above; level >= -grid.below; level--) {
        screen_start_line(&screen, &up, grid.above - level);
        put_level(&screen, &grid, level);
        screen_end_line(&screen);
    }
    Ticks across = value_ticks(&grid.view, 1.5, 1, 0, grid.columns);
    screen_ticked_axis(&screen, &across, grid.columns);
    return text_status(out);
}
