/*   title
 *   remark
 *   vertical name   binning
 *   ticks | the positions
 *         +--------------
 *           ticks
 *           horizontal name
 *   legend
 *
 * Print is narrow, and the page supplies its margins. So there the title, the remark and the legend
 * take more lines where a screen would cut them, and the binning has a line of its own. */
#include "charts/captions.h"
#include "charts/drawing.h"

#include <math.h>

enum {
    RAMP_LABELS = 16,
    LEAST_WIDTH = 640,
    TICK = 5,
    SWATCH = 14,
    KEY = SWATCH + 6, /* up to its caption */
    RAMP_WIDTH = 288,
    MOST_RAMP_STEPS = 48
};

typedef struct Spacing {
    int margin, right_margin, top;
    int line, most_lines;       /* of the title, and of each note */
    int above_area;             /* from the last line of the heading */
    int above_name, below_name; /* from the area to the baselines of the axes' names */
    int above_legend, legend; /* from the area to the legend, and from its last line to the edge */
    int ticks_apart, labels_apart; /* on the vertical axis, and on the horizontal one */
    Font title, name;
} Spacing;

static const Spacing SCREEN = {.margin = 24,
                               .right_margin = 36,
                               .top = 14,
                               .line = 22,
                               .most_lines = 1,
                               .above_area = 40,
                               .above_name = 13,
                               .below_name = 44,
                               .above_legend = 68,
                               .legend = 34,
                               .ticks_apart = 34,
                               .labels_apart = 36,
                               .title = {19, true, INK},
                               .name = {14, true, INK}};

static const Spacing PRINT = {.margin = 2,
                              .right_margin = 6,
                              .top = -2,
                              .line = 17,
                              .most_lines = 4,
                              .above_area = 34,
                              .above_name = 13,
                              .below_name = 39,
                              .above_legend = 50,
                              .legend = 16,
                              .ticks_apart = 22,
                              .labels_apart = 18,
                              .title = {13, true, INK},
                              .name = {13, false, INK}};

const Font LABEL_FONT = {13, false, INK}, NOTE_FONT = {13, false, FAINT_INK};

static const Spacing *spacing_of(const Chart *chart) {
    return chart_is_for_print(chart) ? &PRINT : &SCREEN;
}

/* Or 0, if the image takes the width that suits it. */
static int fixed_width(const Chart *chart) {
    return chart_is_for_print(chart)
               ? (int)(chart->print.width / chart->print.font_size * LABEL_FONT.size)
               : chart->size.width;
}

static int left_margin(const Chart *chart, int label_characters) {
    int left = spacing_of(chart)->margin + (int)(label_characters * character_width(LABEL_FONT)) +
               2 * TICK;
    int most = fixed_width(chart) / 2;
    return most && left > most ? most : left;
}

/* If the legend has one line. */
static int bottom_margin(const Chart *chart) {
    const Spacing *spacing = spacing_of(chart);
    if (chart->kind == CHART_THERMOGRAPH)
        return chart_is_for_print(chart) ? spacing->below_name + TICK : spacing->above_legend;
    bool has_ramp =
        chart->kind != CHART_SCATTER && chart->value_name && chart->sample_kind != SAMPLE_CLASS;
    return spacing->above_legend + spacing->legend + (has_ramp ? RAMP_LABELS : 0);
}

Size drawing_area(const Chart *chart, int label_characters) {
    const Spacing *spacing = spacing_of(chart);
    int width = fixed_width(chart) - left_margin(chart, label_characters) - spacing->right_margin;
    if (chart_is_for_print(chart))
        return (Size){width, chart->kind == CHART_SCATTER ? (int)fmax(width * 0.4, 170) : width};
    if (chart->size.width)
        return (Size){width, chart->size.height - spacing->top - 2 * spacing->line -
                                 spacing->above_area - bottom_margin(chart)};
    return chart->kind == CHART_SCATTER ? (Size){900, 420} : (Size){800, 800};
}

/* Returns the last baseline. A NULL scene only measures. */
static int draw_heading(const Chart *chart, Scene *scene, int width, const char *binning) {
    const Spacing *spacing = spacing_of(chart);
    Paragraph place = {spacing->margin, spacing->top, width - 2 * spacing->margin, spacing->line,
                       spacing->most_lines};
    place.above = scene_paragraph(scene, place, spacing->title, chart->title);
    place.above = scene_paragraph(scene, place, NOTE_FONT, remark_caption(chart).text);
    return scene_paragraph(scene, place, NOTE_FONT, chart_is_for_print(chart) ? binning : "");
}

int ticks_apart(const Chart *chart) { return spacing_of(chart)->ticks_apart; }

Ticks horizontal_ticks(const Chart *chart, const Ruler *ruler) {
    Ticks ticks;
    ruler_ticks(ruler, spacing_of(chart)->labels_apart, character_width(LABEL_FONT), &ticks);
    return ticks;
}

/* A label at either end is moved in, rather than cut by the edge. One that would then touch the
 * label before it is left out. */
static void draw_ticks_below(Scene *scene, const Ticks *ticks, int top) {
    double taken = -TICK;
    for (const Tick *tick = ticks->ticks; tick < ticks->ticks + ticks->count; tick++) {
        double half = (text_width(LABEL_FONT, tick->label) + TICK) / 2.0;
        int x = (int)tick->place, middle = (int)fmin(fmax(x, half), scene->width - half);
        scene_box(scene, (Rectangle){x, top, 1, TICK}, AXIS_GREY);
        if (middle - half < taken)
            continue;
        scene_text(scene, middle, top + TICK + 15, ANCHOR_MIDDLE, LABEL_FONT, tick->label,
                   scene->width);
        taken = middle + half;
    }
}

static void draw_axes(const Chart *chart, Scene *scene, Rectangle area, const Ticks *horizontal,
                      const Ticks *vertical) {
    const Spacing *spacing = spacing_of(chart);
    int bottom = area.y + area.height;
    scene_box(scene, (Rectangle){area.x - 1, area.y, 1, area.height + 1}, AXIS_GREY);
    scene_box(scene, (Rectangle){area.x, bottom, area.width, 1}, AXIS_GREY);
    draw_ticks_below(scene, horizontal, bottom + 1);
    for (const Tick *tick = vertical->ticks; tick < vertical->ticks + vertical->count; tick++) {
        scene_box(scene, (Rectangle){area.x - 1 - TICK, (int)tick->place, TICK, 1}, AXIS_GREY);
        scene_text(scene, area.x - 2 * TICK, (int)tick->place + 5, ANCHOR_END, LABEL_FONT,
                   tick->label, area.x - 2 * TICK);
    }
    scene_text(scene, area.x + area.width / 2, bottom + spacing->below_name, ANCHOR_MIDDLE,
               spacing->name, horizontal_caption(chart).text, area.width);
    scene_text(scene, spacing->margin, area.y - spacing->above_name, ANCHOR_START, spacing->name,
               vertical_name(chart), chart_is_for_print(chart) ? area.width : scene->width / 3);
}

/* Where the next key of the legend goes. */
typedef struct KeyPlace {
    const Chart *chart;
    Scene *scene; /* NULL only measures */
    int width, x, top;
    int depth; /* of the present line, past that of a line of keys */
} KeyPlace;

static void draw_ramp(KeyPlace *place) {
    const Chart *chart = place->chart;
    Extent values = chart->map.values;
    int x = place->x + text_width(LABEL_FONT, chart->value_name) + 10, top = place->top - 2;
    int steps = (int)fmin(extent_count(values), MOST_RAMP_STEPS);
    int room = chart_is_for_print(chart) ? place->width - x - 8 : (int)(place->width * 0.45);
    int each = (int)fmin(fmin(RAMP_WIDTH, room) / steps, 36);
    if (place->scene) {
        scene_text(place->scene, place->x, top + 12, ANCHOR_START, LABEL_FONT, chart->value_name,
                   place->width);
        /* Each step reaches under the next, so that a viewer shows no seam. */
        for (int step = 0; step < steps; step++)
            scene_box(place->scene,
                      (Rectangle){x + step * each, top, each + (step + 1 < steps), SWATCH},
                      ramp_colour(steps > 1 ? (double)step / (steps - 1) : 0));
        Ticks ticks;
        ruler_ticks(&(Ruler){values, x, steps * each, .exponent = chart->exponent}, 14,
                    character_width(LABEL_FONT), &ticks);
        draw_ticks_below(place->scene, &ticks, top + SWATCH);
    }
    place->x = x + steps * each + 24;
    place->depth = RAMP_LABELS + 4;
}

/* In a map, its mark is a box of that height. */
static void draw_key(KeyPlace *place, Colour colour, int height, const char *caption,
                     bool is_last) {
    const Spacing *spacing = spacing_of(place->chart);
    int wanted = text_width(LABEL_FONT, caption), end = place->width - spacing->margin;
    bool wraps = chart_is_for_print(place->chart);
    if (wraps && place->x > spacing->margin && place->x + KEY + wanted > end) {
        place->top += spacing->line + 3 + place->depth;
        place->x = spacing->margin;
        place->depth = 0;
    }
    if (place->scene && place->chart->kind == CHART_SCATTER)
        scene_dot(place->scene, place->x + SWATCH / 2.0, place->top + 5, 4.5, colour);
    else if (place->scene)
        scene_box(place->scene, (Rectangle){place->x, place->top + 5 - height / 2, SWATCH, height},
                  colour);
    int room = (end - place->x) / (wraps || is_last ? 1 : 2) - KEY;
    scene_paragraph(place->scene, (Paragraph){place->x + KEY, place->top, room, 10, 1}, LABEL_FONT,
                    caption);
    place->x += KEY + (wanted < room ? wanted : room) + 14;
}

/* Returns the top of its last line. A NULL scene only measures. */
static int draw_legend(const Chart *chart, Scene *scene, int width, int top) {
    KeyPlace place = {chart, scene, width, spacing_of(chart)->margin, top, 0};
    if (chart->map.has_values)
        draw_ramp(&place);
    Legend legend;
    legend_of(chart, &legend);
    for (int i = 0; i < legend.count; i++)
        draw_key(&place, legend.keys[i].shade.colour, SWATCH, legend.keys[i].caption.text,
                 i + 1 == legend.count);
    if (fold_has_border(chart))
        draw_key(&place, BORDER_RED, 2, "preperiod ends", true);
    return place.top + place.depth;
}

Rectangle frame_place(const Chart *chart, Scene *scene, Size wanted, int label_characters,
                      const char *binning) {
    const Spacing *spacing = spacing_of(chart);
    int left = left_margin(chart, label_characters), below = bottom_margin(chart);
    scene->width = fixed_width(chart)
                       ? fixed_width(chart)
                       : (int)fmax(left + wanted.width + spacing->right_margin, LEAST_WIDTH);
    int top = draw_heading(chart, NULL, scene->width, binning) + spacing->above_area;
    if (chart->size.width)
        wanted =
            (Size){scene->width - left - spacing->right_margin, chart->size.height - top - below};
    if (chart_is_for_print(chart)) {
        wanted.width = (int)fmin(wanted.width, scene->width - left - spacing->right_margin);
        if (chart->kind != CHART_THERMOGRAPH)
            below = draw_legend(chart, NULL, scene->width, spacing->above_legend) + spacing->legend;
    }
    scene->height = top + wanted.height + below;
    scene->status = scene->renderer->begin(scene);
    scene_box(scene, (Rectangle){0, 0, scene->width, scene->height}, PAPER);
    return (Rectangle){left, top, wanted.width, wanted.height};
}

void frame_draw(const Chart *chart, Scene *scene, Rectangle area, const Ticks *horizontal,
                const Ticks *vertical, const char *binning) {
    const Spacing *spacing = spacing_of(chart);
    draw_heading(chart, scene, scene->width, binning);
    if (!chart_is_for_print(chart))
        scene_text(scene, scene->width - spacing->right_margin, area.y - spacing->above_name,
                   ANCHOR_END, NOTE_FONT, binning,
                   scene->width * 2 / 3 - spacing->margin - spacing->right_margin);
    draw_axes(chart, scene, area, horizontal, vertical);
    draw_legend(chart, scene, scene->width, area.y + area.height + spacing->above_legend);
}
