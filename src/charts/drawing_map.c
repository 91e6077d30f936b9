#include "charts/captions.h"
#include "charts/drawing.h"

#include <math.h>

enum { USUAL_SIDE = 640, MOST_CELL = 64, LEAST_GRID_CELL = 10, MOST_WRITTEN = 2500 };

/* Cells of whole pixels, since uneven ones would show a pattern that the game does not have. They
 * are square unless that makes a sliver. */
static Size natural_size(const Map *map) {
    double across = (double)map->x.cells * (double)map->x.step;
    double up = (double)map->y.cells * (double)map->y.step;
    double width = fmin(fmax(round((double)USUAL_SIDE / map->x.cells), 1), MOST_CELL);
    double height = fmin(fmax(round((double)USUAL_SIDE / map->y.cells), 1), MOST_CELL);
    if (!map_is_binned(map) && across < 4 * up && up < 2 * across)
        width = height = fmin(width, height);
    else if (height > width)
        height = fmin(height, fmax(width, ceil(USUAL_SIDE / 3.0 / map->y.cells)));
    return (Size){(int)width * map->x.cells, (int)height * map->y.cells};
}

/* As wide as the figure, with cells that are square unless that makes them vast, or the map tall or
 * a sliver. Cells with lines between them are of whole pixels, as those lines are. */
static Size printed_size(const Map *map, Size room) {
    enum { MOST_HEIGHT = 30 };
    double width = (double)room.width / map->x.cells;
    double square = width * (double)map->y.step / (double)map->x.step;
    double height = fmin(fmax(square, room.width / 3.0 / map->y.cells),
                         fmin((double)room.height / map->y.cells, MOST_HEIGHT));
    if (width >= LEAST_GRID_CELL && height >= LEAST_GRID_CELL) {
        width = floor(width);
        height = floor(height);
    }
    return (Size){(int)lround(width * map->x.cells), (int)lround(height * map->y.cells)};
}

static Size wanted_size(const Chart *chart, int label_characters) {
    Size room = drawing_area(chart, label_characters);
    return chart_is_for_print(chart) ? printed_size(&chart->map, room)
           : chart->size.width       ? room
                                     : natural_size(&chart->map);
}

static void draw_cells(const Chart *chart, Scene *scene, Rectangle area) {
    const Map *map = &chart->map;
    int columns = map->x.cells, rows = map->y.cells;
    Raster raster = scene_new_raster(scene, columns, rows);
    Colour *next = raster.colours;
    for (int line = 0; next && line < rows; line++)
        for (int column = 0; column < columns; column++)
            *next++ = shade_from_top(chart, column, line).colour;
    scene_raster(scene, area, raster);
    if (area.width < columns * LEAST_GRID_CELL || area.height < rows * LEAST_GRID_CELL)
        return;
    for (int column = 1; column < columns; column++)
        scene_box(scene,
                  (Rectangle){area.x + column * area.width / columns, area.y, 1, area.height},
                  PAPER);
    for (int row = 1; row < rows; row++)
        scene_box(scene, (Rectangle){area.x, area.y + row * area.height / rows, area.width, 1},
                  PAPER);
}

static void write_values(const Chart *chart, Scene *scene, Rectangle area) {
    const Map *map = &chart->map;
    int columns = map->x.cells, rows = map->y.cells, digits = cell_digits(chart);
    Font font = {area.width < 28 * columns ? 10 : 12, false, INK};
    if (chart_is_for_print(chart))
        font.size = LABEL_FONT.size;
    if (!digits || columns * rows > MOST_WRITTEN || area.height < (font.size + 4) * rows ||
        area.width < (digits * character_width(font) + 3) * columns)
        return;
    for (int line = 0; line < rows; line++)
        for (int column = 0; column < columns; column++) {
            Shade shade = shade_from_top(chart, column, line);
            font.colour = ink_on_ramp(shade.share);
            if (shade.kind == SHADE_VALUE)
                scene_text(scene, area.x + ((2 * column + 1) * area.width / columns + 1) / 2,
                           area.y + (2 * line + 1) * area.height / rows / 2 + font.size * 2 / 5,
                           ANCHOR_MIDDLE, font, value_label(chart, shade.value).text, area.width);
        }
}

/* A line between the preperiod and the rest, which steps up at the first position that repeats. */
static void mark_preperiod(const Chart *chart, Scene *scene, Rectangle area) {
    const Map *map = &chart->map;
    size_t cell = chart_bin(chart, (int64_t)chart->preperiod, 0).index;
    int column = (int)(cell % (size_t)map->x.cells), row = (int)(cell / (size_t)map->x.cells);
    int x = area.x + column * area.width / map->x.cells;
    int top = area.y + row * area.height / map->y.cells;
    int bottom = area.y + (row + 1) * area.height / map->y.cells;
    const Rectangle parts[] = {{x, top - 1, area.x + area.width - x, 2},
                               {area.x, bottom - 1, x - area.x, 2},
                               {x - 1, top - 1, column ? 2 : 0, bottom - top + 2}};
    for (const Rectangle *part = parts; part < parts + COUNT_OF(parts); part++)
        if (part->width)
            scene_box(scene,
                      (Rectangle){part->x - 1, part->y - 1, part->width + 2, part->height + 2},
                      PAPER);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        scene_box(scene, parts[i], BORDER_RED);
}

void draw_map(const Chart *chart, Scene *scene) {
    Caption binning = binning_caption(chart);
    Ticks up;
    Ruler vertical = vertical_ruler(chart, 0, wanted_size(chart, 0).height);
    ruler_ticks(&vertical, ticks_apart(chart), 0, &up);
    Rectangle area =
        frame_place(chart, scene, wanted_size(chart, up.widest), up.widest, binning.text);
    vertical = vertical_ruler(chart, area.y, area.height);
    ruler_ticks(&vertical, ticks_apart(chart), 0, &up);
    Ticks across = horizontal_ticks(
        chart, &(Ruler){division_extent(chart->map.x), area.x, .length = area.width});
    draw_cells(chart, scene, area);
    write_values(chart, scene, area);
    if (fold_has_border(chart))
        mark_preperiod(chart, scene, area);
    frame_draw(chart, scene, area, &across, &up, binning.text);
}
