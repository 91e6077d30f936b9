/* A thermograph laid out as an image. */
#include "charts/drawing.h"
#include "charts/thermograph_view.h"

#include <math.h>
#include <stdio.h>

enum {
    USUAL_HEIGHT = 420,
    LEAST_WIDTH = 560,
    LEAST_PRINTED_HEIGHT = 180,
    ABOVE_MAST = 22, /* for the mean's label */
    BESIDE = 8,      /* between a point and its label */
    LABEL_HEIGHT = 16,
    ARROW = 5,
    WALL_WIDTH = 2
};

static const char *const STOP_NAMES[] = {"left stop", "right stop"};

static Spot spot_of(const View *view, Dyadic temperature, Dyadic value) {
    return (Spot){view_x(view, value), view_y(view, temperature)};
}

static Colour wall_colour(Player player) {
    return point_colour(player == LEFT ? OUTCOME_FIRST : OUTCOME_SECOND);
}

static void draw_wall(Scene *scene, const View *view, Player player) {
    const Thermograph *graph = view->graph;
    const Wall *wall = &graph->walls[player];
    Spot from = spot_of(view, view->bottom, view->feet[player]);
    for (size_t i = 0; i <= wall->count; i++) {
        Corner corner =
            i < wall->count ? wall->corners[i] : (Corner){graph->temperature, graph->mean};
        if (corner.temperature <= view->bottom)
            continue;
        Spot to = spot_of(view, corner.temperature, corner.value);
        scene_line(scene, from, to, WALL_WIDTH, wall_colour(player));
        from = to;
    }
}

/* A number that would be cut is left out, and the name goes before that. */
static void draw_label(Scene *scene, Spot spot, Anchor anchor, const char *name, Dyadic number,
                       double room) {
    char label[sizeof(FractionText) + 16];
    int length = snprintf(label, sizeof label, "%s %s", name, dyadic_text(number).text);
    int fits = (int)(room / character_width(LABEL_FONT));
    const char *shown = length <= fits ? label : label + strlen(name) + 1;
    if ((int)strlen(shown) <= fits)
        scene_text(scene, (int)spot.x, (int)spot.y, anchor, LABEL_FONT, shown, scene->width);
}

static void draw_mast(Scene *scene, const View *view, Rectangle area) {
    const Thermograph *graph = view->graph;
    Spot foot = spot_of(view, graph->temperature, graph->mean), tip = {foot.x, area.y + ABOVE_MAST};
    scene_line(scene, foot, tip, WALL_WIDTH, INK);
    for (int side = -ARROW; side <= ARROW; side += 2 * ARROW)
        scene_line(scene, tip, (Spot){tip.x + side, tip.y + 2 * ARROW}, WALL_WIDTH, INK);
    scene_dot(scene, foot.x, foot.y, 3.5, INK);
    draw_label(scene, (Spot){tip.x, tip.y - BESIDE}, ANCHOR_MIDDLE, "mean", graph->mean,
               2 * fmin(tip.x - area.x, area.x + area.width - tip.x));
}

/* No wall leans outwards, so there is nothing above a stop and outside it. */
static void draw_stop(Scene *scene, const View *view, Rectangle area, Player player) {
    const Thermograph *graph = view->graph;
    Spot stop = spot_of(view, 0, graph->stops[player]);
    Spot spot = {stop.x + (player == LEFT ? -BESIDE : BESIDE), stop.y - 6};
    scene_dot(scene, stop.x, stop.y, 3.5, graph->temperature > 0 ? wall_colour(player) : INK);
    draw_label(scene, spot, player == LEFT ? ANCHOR_END : ANCHOR_START, STOP_NAMES[player],
               graph->stops[player],
               player == LEFT ? spot.x - area.x : area.x + area.width - spot.x);
}

/* What the labels at the stops would like on each side of the walls. */
static double side_room(const View *view) {
    int characters = (int)strlen(STOP_NAMES[RIGHT]) + 1 + widest_value(view->graph);
    return characters * character_width(LABEL_FONT) + 2 * BESIDE;
}

/* Makes the walls as large as the area allows, and puts them in its middle. */
static void fit(View *view, Rectangle area) {
    double width = (double)(view->feet[LEFT] - view->feet[RIGHT]);
    double across = fmax(area.width - 2 * side_room(view), area.width / 2.0);
    view->unit =
        fmax((double)(view->top - view->bottom) / (area.height - ABOVE_MAST), width / across);
    view->ground = floor(area.y + area.height + (double)view->bottom / view->unit) + 0.5;
    view->mast = floor(area.x + area.width / 2.0 +
                       ((double)(view->feet[LEFT] - view->graph->mean) - width / 2) / view->unit) +
                 0.5;
}

static Size natural_size(const Chart *chart, const View *view) {
    double walls = (double)(view->feet[LEFT] - view->feet[RIGHT]) /
                   (double)(view->top - view->bottom) * (USUAL_HEIGHT - ABOVE_MAST);
    double remark = (double)strlen(chart->remark) * character_width(NOTE_FONT);
    return (Size){(int)ceil(fmax(fmax(walls + 2 * side_room(view), remark), LEAST_WIDTH)),
                  USUAL_HEIGHT};
}

/* No taller than the walls need, once they fill the width. */
static Size printed_size(const Chart *chart, View view) {
    Size size = drawing_area(chart, widest_value(view.graph));
    size.height = (int)fmax(size.width * 0.6, LEAST_PRINTED_HEIGHT);
    fit(&view, (Rectangle){0, 0, size.width, size.height});
    double needed = ceil((double)(view.top - view.bottom) / view.unit) + ABOVE_MAST;
    return (Size){drawing_area(chart, 0).width, (int)fmin(needed, size.height)};
}

void draw_thermograph(const Chart *chart, View view, Scene *scene) {
    Size wanted = chart_is_for_print(chart) ? printed_size(chart, view)
                  : chart->size.width       ? drawing_area(chart, 0)
                                            : natural_size(chart, &view);
    double character = character_width(LABEL_FONT);
    int most = (int)(wanted.width / character / 3);
    fit(&view, (Rectangle){0, 0, wanted.width, wanted.height});
    int margin = temperature_ticks(&view, LABEL_HEIGHT, most).widest;
    Rectangle area = frame_place(chart, scene, wanted, margin, "");
    fit(&view, area);
    Ticks up = temperature_ticks(&view, LABEL_HEIGHT, margin);
    Ticks across = value_ticks(&view, LABEL_HEIGHT, character, area.x, area.x + area.width);
    for (int i = 0; i < up.count; i++)
        scene_box(scene, (Rectangle){area.x, (int)up.ticks[i].place, area.width, 1}, GRID_GREY);
    for (int i = 0; i < across.count; i++)
        scene_box(scene,
                  (Rectangle){(int)across.ticks[i].place, area.y + ABOVE_MAST, 1,
                              area.height - ABOVE_MAST},
                  GRID_GREY);
    scene_box(scene, (Rectangle){area.x, (int)view.ground, area.width, 1}, FAINT_INK);
    frame_draw(chart, scene, area, &across, &up, "");
    draw_wall(scene, &view, LEFT);
    draw_wall(scene, &view, RIGHT);
    draw_mast(scene, &view, area);
    draw_stop(scene, &view, area, LEFT);
    draw_stop(scene, &view, area, RIGHT);
}
