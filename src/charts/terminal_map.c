/* A cell is one character or more. With colour, a character can also hold two rows. */
#include "charts/captions.h"
#include "charts/label.h"
#include "charts/terminal.h"

#include <math.h>
#include <stdio.h>

static const char DIGITS[] = "0123456789abcdefghijklmnopqrstuvwxyz";
static const char *const RAMP[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};

static int body_lines(const Chart *chart) { return chart->size.height - FRAME_LINES; }

Size terminal_map_cells(const Chart *chart, int label_characters) {
    return (Size){chart->size.width - label_characters - 2,
                  body_lines(chart) * (chart->colour ? 2 : 1)};
}

/* How the cells are shown. */
typedef struct Layout {
    int width;    /* of a cell */
    bool halves;  /* two rows to a line */
    bool numbers; /* each value in full, after a blank */
    bool digits;  /* each value as one digit in base 36 */
} Layout;

static Layout layout_of(const Chart *chart, int margin) {
    const Map *map = &chart->map;
    int room = (chart->size.width - margin - 2) / map->x.cells, digits = cell_digits(chart);
    if (map->y.cells > body_lines(chart))
        return (Layout){.width = 1, .halves = true};
    if (digits && digits < room)
        return (Layout){.width = digits + 1, .numbers = true};
    return (Layout){.width = room > 1 ? 2 : 1,
                    .digits = digits && !chart->exponent && !map->of_classes &&
                              map->values.low >= 0 && map->values.high < (Wide)strlen(DIGITS)};
}

static void put_value(Screen *screen, const Shade *shade, Layout layout) {
    char text[2 * sizeof(FractionText)];
    if (shade->kind == SHADE_GAP)
        snprintf(text, sizeof text, "%*s·", layout.width - 1, "");
    else if (layout.numbers)
        snprintf(text, sizeof text, "%*s", layout.width,
                 value_label(screen->chart, shade->value).text);
    else
        snprintf(text, sizeof text, "%*c", layout.width, DIGITS[shade->value]);
    screen_put(screen, text, shade->kind == SHADE_GAP ? INK : ink_on_ramp(shade->share),
               shade->colour);
}

static void put_block(Screen *screen, const Shade *shade, int width) {
    static const char *const outcomes[OUTCOME_COUNT] = {"·", "█", "="};
    if (screen->chart->map.of_classes && shade->kind == SHADE_VALUE) {
        put_value(screen, shade, (Layout){.width = width, .numbers = true});
        return;
    }
    const char *glyph = screen->chart->colour || shade->kind == SHADE_EMPTY ? " "
                        : shade->kind == SHADE_OUTCOME ? outcomes[shade->outcome]
                        : shade->kind == SHADE_MIX     ? "▒"
                        : shade->kind == SHADE_GAP     ? "·"
                                                       : RAMP[lround(shade->share * 7)];
    for (int i = 0; i < width; i++)
        screen_put(screen, i + 1 < width && !strcmp(glyph, "·") ? " " : glyph, CLEAR,
                   shade->colour);
}

static void put_key(Screen *screen, const Shade *shade) { put_block(screen, shade, 1); }

static void put_halves(Screen *screen, Colour upper, Colour lower) {
    if (upper == CLEAR)
        screen_put(screen, lower == CLEAR ? " " : "▄", lower, CLEAR);
    else
        screen_put(screen, "▀", upper, lower);
}

static void put_line(Screen *screen, int line, Layout layout) {
    const Chart *chart = screen->chart;
    for (int column = 0; column < chart->map.x.cells; column++) {
        Shade shade = shade_from_top(chart, column, layout.halves ? 2 * line : line);
        if (layout.halves)
            put_halves(screen, shade.colour,
                       2 * line + 1 < chart->map.y.cells
                           ? shade_from_top(chart, column, 2 * line + 1).colour
                           : CLEAR);
        else if ((layout.numbers || layout.digits) && shade.kind != SHADE_EMPTY)
            put_value(screen, &shade, layout);
        else
            put_block(screen, &shade, layout.width);
    }
}

/* Starts the legend of a map of values, and returns its width. */
static int write_scale(Screen *screen, Layout layout) {
    const Chart *chart = screen->chart;
    Extent values = chart->map.values;
    int used = label_write(screen->out, chart->value_name, chart->size.width / 3);
    size_t start = screen->out->length;
    if (layout.numbers || layout.digits) {
        text_add(screen->out, layout.digits && values.high > 9 ? " in each cell; a is 10, b is 11"
                                                               : " in each cell");
        return used + (int)(screen->out->length - start);
    }
    text_format(screen->out, " %s ", value_label(chart, values.low).text);
    used += (int)(screen->out->length - start);
    int steps = (int)fmin(extent_count(values), (int)COUNT_OF(RAMP));
    for (int step = 0; step < steps; step++) {
        double share = steps > 1 ? (double)step / (steps - 1) : 0;
        put_key(screen,
                &(Shade){.kind = SHADE_VALUE, .colour = ramp_colour(share), .share = share});
    }
    screen_put(screen, " ", CLEAR, CLEAR);
    text_add(screen->out, value_label(chart, values.high).text);
    return used + steps + 1 + (int)strlen(value_label(chart, values.high).text);
}

zm_status terminal_map(const Chart *chart, Text *out) {
    const Map *map = &chart->map;
    bool halves = map->y.cells > body_lines(chart);
    double lines = halves ? map->y.cells / 2.0 : map->y.cells;
    Ruler vertical = vertical_ruler(chart, 0, lines);
    Ticks ticks;
    ruler_ticks(&vertical, lines <= 12 && map->y.step == 1 && !halves ? 1 : 2, 0, &ticks);
    Screen screen = screen_begin(chart, ticks.widest, out);
    Layout layout = layout_of(chart, ticks.widest);
    for (int line = 0; line < lines; line++) {
        screen_start_line(&screen, &ticks, line);
        put_line(&screen, line, layout);
        screen_end_line(&screen);
    }
    /* A tick stands under a cell's last character, where its number or dot is. */
    screen_axis(&screen, &(Ruler){division_extent(map->x), (layout.width - 1) / 2.0,
                                  .length = map->x.cells * layout.width});
    screen_legend(&screen, put_key, map->has_values ? write_scale(&screen, layout) : 0);
    return text_status(out);
}
