/*   title
 *   remark
 *   vertical name   binning
 *   ticks | the positions
 *         +--------------
 *           ticks
 *           horizontal name
 *   legend
 */
#include "charts/captions.h"
#include "charts/drawing.h"

#include <math.h>

enum {
    MARGIN = 24,
    RIGHT_MARGIN = 36,
    TITLE_BASELINE = 36,
    LINE = 22,
    ABOVE_AREA = 40, /* from the last line of the heading */
    BELOW_AREA = 102,
    LEGEND = 34, /* of that */
    RAMP_LABELS = 16,
    LEAST_WIDTH = 640,
    TICK = 5,
    SWATCH = 14,
    RAMP_WIDTH = 288,
    MOST_RAMP_STEPS = 48
};

static const Font TITLE_FONT = {19, true, INK}, NAME_FONT = {14, true, INK};
const Font LABEL_FONT = {13, false, INK}, NOTE_FONT = {13, false, FAINT_INK};

static int left_margin(int label_characters) {
    return MARGIN + (int)(label_characters * character_width(LABEL_FONT)) + 2 * TICK;
}

static int bottom_margin(const Chart *chart) {
    if (chart->kind == CHART_THERMOGRAPH)
        return BELOW_AREA - LEGEND;
    bool has_ramp =
        chart->kind != CHART_SCATTER && chart->value_name && chart->sample_kind != SAMPLE_CLASS;
    return BELOW_AREA + (has_ramp ? RAMP_LABELS : 0);
}

Size drawing_area(const Chart *chart, int label_characters) {
    if (chart->size.width)
        return (Size){chart->size.width - left_margin(label_characters) - RIGHT_MARGIN,
                      chart->size.height - TITLE_BASELINE - LINE - ABOVE_AREA -
                          bottom_margin(chart)};
    return chart->kind == CHART_SCATTER ? (Size){900, 420} : (Size){800, 800};
}

Rectangle frame_place(const Chart *chart, Scene *scene, Size wanted, int label_characters) {
    int left = left_margin(label_characters);
    int top = TITLE_BASELINE + (*remark_caption(chart).text ? LINE : 0) + ABOVE_AREA;
    if (chart->size.width) {
        left = left < chart->size.width / 2 ? left : chart->size.width / 2;
        wanted = (Size){chart->size.width - left - RIGHT_MARGIN,
                        chart->size.height - top - bottom_margin(chart)};
    }
    scene->width = left + wanted.width + RIGHT_MARGIN;
    scene->height = top + wanted.height + bottom_margin(chart);
    if (!chart->size.width && scene->width < LEAST_WIDTH)
        scene->width = LEAST_WIDTH;
    scene->status = scene->renderer->begin(scene);
    scene_box(scene, (Rectangle){0, 0, scene->width, scene->height}, PAPER);
    return (Rectangle){left, top, wanted.width, wanted.height};
}

Ticks horizontal_ticks(const Ruler *ruler, int apart) {
    Ticks ticks;
    ruler_ticks(ruler, apart, character_width(LABEL_FONT), &ticks);
    return ticks;
}

/* A label at either end is moved in, rather than cut by the edge. */
static void draw_ticks_below(Scene *scene, const Ticks *ticks, int top) {
    for (const Tick *tick = ticks->ticks; tick < ticks->ticks + ticks->count; tick++) {
        int x = (int)tick->place;
        double half = (double)strlen(tick->label) * character_width(LABEL_FONT) / 2 + TICK;
        scene_box(scene, (Rectangle){x, top, 1, TICK}, AXIS_GREY);
        scene_text(scene, (int)fmin(fmax(x, half), scene->width - half), top + TICK + 15,
                   ANCHOR_MIDDLE, LABEL_FONT, tick->label, scene->width);
    }
}

static void draw_axes(const Chart *chart, Scene *scene, Rectangle area, const Ticks *horizontal,
                      const Ticks *vertical) {
    int bottom = area.y + area.height;
    scene_box(scene, (Rectangle){area.x - 1, area.y, 1, area.height + 1}, AXIS_GREY);
    scene_box(scene, (Rectangle){area.x, bottom, area.width, 1}, AXIS_GREY);
    draw_ticks_below(scene, horizontal, bottom + 1);
    for (const Tick *tick = vertical->ticks; tick < vertical->ticks + vertical->count; tick++) {
        scene_box(scene, (Rectangle){area.x - 1 - TICK, (int)tick->place, TICK, 1}, AXIS_GREY);
        scene_text(scene, area.x - 2 * TICK, (int)tick->place + 5, ANCHOR_END, LABEL_FONT,
                   tick->label, area.x - 2 * TICK);
    }
    scene_text(scene, area.x + area.width / 2, bottom + 44, ANCHOR_MIDDLE, NAME_FONT,
               horizontal_caption(chart).text, area.width);
    scene_text(scene, MARGIN, area.y - 13, ANCHOR_START, NAME_FONT, vertical_name(chart),
               scene->width / 3);
}

/* Returns where the next key may start. */
static int draw_ramp(const Chart *chart, Scene *scene, int top) {
    Extent values = chart->map.values;
    int x = MARGIN + 10 +
            scene_text(scene, MARGIN, top + 12, ANCHOR_START, LABEL_FONT, chart->value_name,
                       scene->width / 4);
    int steps = (int)fmin(extent_count(values), MOST_RAMP_STEPS);
    int each = (int)fmin(fmin(RAMP_WIDTH, scene->width * 0.45) / steps, 36);
    for (int step = 0; step < steps; step++)
        scene_box(scene, (Rectangle){x + step * each, top, each, SWATCH},
                  ramp_colour(steps > 1 ? (double)step / (steps - 1) : 0));
    Ticks ticks =
        horizontal_ticks(&(Ruler){values, x, steps * each, .exponent = chart->exponent}, 14);
    draw_ticks_below(scene, &ticks, top + SWATCH);
    return x + steps * each + MARGIN;
}

static void draw_legend(const Chart *chart, Scene *scene) {
    int top = scene->height - bottom_margin(chart) + BELOW_AREA - LEGEND, x = MARGIN;
    if (chart->map.has_values)
        x = draw_ramp(chart, scene, top - 2);
    Legend legend;
    legend_of(chart, &legend);
    for (int i = 0; i < legend.count; i++) {
        const Key *key = &legend.keys[i];
        int room = (scene->width - MARGIN - x) / (legend.count - i > 1 ? 2 : 1) - SWATCH - 6;
        if (chart->kind == CHART_SCATTER)
            scene_dot(scene, x + SWATCH / 2.0, top + 5, 4.5, key->shade.colour);
        else
            scene_box(scene, (Rectangle){x, top - 2, SWATCH, SWATCH}, key->shade.colour);
        x += SWATCH + 6;
        x += scene_text(scene, x, top + 10, ANCHOR_START, LABEL_FONT, key->caption.text, room) + 10;
    }
    if (fold_has_border(chart)) {
        scene_box(scene, (Rectangle){x, top + 4, SWATCH, 2}, BORDER_RED);
        scene_text(scene, x + SWATCH + 6, top + 10, ANCHOR_START, LABEL_FONT, "preperiod ends",
                   scene->width - x - SWATCH - 6);
    }
}

void frame_draw(const Chart *chart, Scene *scene, Rectangle area, const Ticks *horizontal,
                const Ticks *vertical, const char *binning) {
    int room = scene->width - 2 * MARGIN;
    scene_text(scene, MARGIN, TITLE_BASELINE, ANCHOR_START, TITLE_FONT, chart->title, room);
    scene_text(scene, MARGIN, TITLE_BASELINE + LINE, ANCHOR_START, NOTE_FONT,
               remark_caption(chart).text, room);
    scene_text(scene, scene->width - RIGHT_MARGIN, area.y - 13, ANCHOR_END, NOTE_FONT, binning,
               scene->width * 2 / 3 - MARGIN - RIGHT_MARGIN);
    draw_axes(chart, scene, area, horizontal, vertical);
    draw_legend(chart, scene);
}
