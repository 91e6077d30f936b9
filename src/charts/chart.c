#include "charts/chart.h"

#include "base/memory.h"
#include "charts/captions.h"
#include "charts/drawing.h"
#include "charts/terminal.h"
#include "forms/dyadic.h"

enum { MOST_SCATTER_CELLS = 2048 };

Size least_size(Medium medium) {
    return medium == MEDIUM_TERMINAL ? (Size){40, 12} : (Size){400, 300};
}

Size most_size(Medium medium) {
    return medium == MEDIUM_TERMINAL ? (Size){1000, 1000} : (Size){8000, 8000};
}

static int at_most(int value, int most) { return value < most ? value : most; }

/* Twice as fine as the medium, since the values may fill only half of the rows. */
static zm_status begin_scatter(Chart *chart) {
    Size dots = chart->medium == MEDIUM_TERMINAL
                    ? (Size){8 * chart->size.width, 8 * chart->size.height}
                    : drawing_dots(chart, 0);
    return scatter_begin(&chart->scatter, chart->context, chart->x,
                         at_most(dots.width, MOST_SCATTER_CELLS),
                         at_most(2 * dots.height, MOST_SCATTER_CELLS));
}

static void fold_extents(const Chart *chart, Extent *columns, Extent *rows) {
    Wide wrap = chart->wrap;
    *rows = (Extent){floor_divide(chart->x.low, wrap), floor_divide(chart->x.high, wrap)};
    *columns = rows->low < rows->high
                   ? (Extent){0, wrap - 1}
                   : (Extent){chart->x.low - rows->low * wrap, chart->x.high - rows->low * wrap};
}

/* None is wider than one of the ends in full, or than a digit more where the cells overhang. */
static int widest_label(const Chart *chart, Extent y) {
    Wide factor = chart->wrap ? chart->wrap : 1;
    return extent_digits((Extent){y.low * factor, y.high * factor}) + 1;
}

/* In an image, a cell that stands for several positions is two pixels wide, to be seen alone.
 * Numbers make a smooth picture, so in print they get the finer dots. */
static zm_status begin_map(Chart *chart) {
    Extent x = chart->x, y = chart->y;
    if (chart->kind == CHART_FOLD)
        fold_extents(chart, &x, &y);
    bool terminal = chart->medium == MEDIUM_TERMINAL;
    int margin = widest_label(chart, y);
    bool of_numbers = chart->value_name && chart->sample_kind != SAMPLE_CLASS;
    Size room = terminal     ? terminal_map_cells(chart, margin)
                : of_numbers ? drawing_dots(chart, margin)
                             : drawing_area(chart, margin);
    int dots = terminal ? 1 : 2;
    TRY(map_begin(&chart->map, chart->context, division_of(x, room.width, room.width / dots),
                  division_of(y, room.height, room.height / dots), chart->value_name != NULL));
    chart->map.of_classes = chart->sample_kind == SAMPLE_CLASS;
    return ZM_OK;
}

zm_status chart_begin(Chart *chart) {
    chart->scatter.context = chart->map.context = chart->context;
    TRY(drawing_open(chart));
    return chart->kind == CHART_SCATTER ? begin_scatter(chart) : begin_map(chart);
}

void chart_free(Chart *chart) {
    scatter_free(&chart->scatter);
    map_free(&chart->map);
    memory_free(chart->context, chart->painter);
}

static size_t cell_at(const Map *map, int64_t x, int64_t y, Bin *bin) {
    return division_cell(map->y, y, &bin->more_along_y) * (size_t)map->x.cells +
           division_cell(map->x, x, &bin->more_along_x);
}

Bin chart_bin(const Chart *chart, int64_t x, int64_t y) {
    Bin bin = {0};
    if (chart->kind == CHART_SCATTER) {
        int64_t last;
        bin.index = scatter_column(&chart->scatter, x, &last);
        bin.more_along_x = (uint64_t)(last - x);
    } else if (chart->kind == CHART_MAP) {
        bin.index = cell_at(&chart->map, x, y, &bin);
    } else {
        int64_t wrap = chart->wrap, rest = x % wrap, column = rest < 0 ? rest + wrap : rest;
        bin.index = cell_at(&chart->map, column, x / wrap - (rest < 0), &bin);
        if (bin.more_along_x > (uint64_t)(wrap - 1 - column))
            bin.more_along_x = (uint64_t)(wrap - 1 - column);
    }
    return bin;
}

zm_status chart_add(Chart *chart, size_t bin, Sample sample, uint64_t count) {
    if (chart->sample_kind == SAMPLE_DYADIC && dyadic_exponent(sample.value) > chart->exponent)
        chart->exponent = dyadic_exponent(sample.value);
    if (chart->kind != CHART_SCATTER) {
        map_add(&chart->map, bin, &sample, count);
        return ZM_OK;
    }
    if (!chart->value_name)
        sample = (Sample){sample.outcome, true, outcome_lane(sample.outcome)};
    return scatter_add(&chart->scatter, bin, &sample, count);
}

zm_status chart_write(Chart *chart, Text *out) {
    int zeros = chart->sample_kind == SAMPLE_DYADIC ? DYADIC_FRACTION_BITS - chart->exponent : 0;
    if (chart->kind == CHART_SCATTER)
        chart->scatter.zeros = zeros;
    else
        map_settle(&chart->map, zeros);
    if (chart->medium == MEDIUM_TERMINAL)
        return chart->kind == CHART_SCATTER ? terminal_scatter(chart, out)
                                            : terminal_map(chart, out);
    Scene scene = drawing_scene(chart, out);
    if (chart->kind == CHART_SCATTER)
        draw_scatter(chart, &scene);
    else
        draw_map(chart, &scene);
    return scene_end(&scene);
}
