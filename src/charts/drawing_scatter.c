#include "charts/captions.h"
#include "charts/drawing.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    MOST_DOTS = 6000, /* more points are shaded into a raster */
    INSET = 8,
    GAP_LANE = 34,
    PERIOD_LANE = 28,
    MOST_LANE = 64,
    DENSITY_STEPS = 8
};

typedef struct Plane {
    Scene *scene;
    Rectangle area;
    Ruler x, y;
    double gap_y; /* of the positions with no value */
    size_t points;
    double most; /* positions in one point */
    double radius;
    int detail, mark_width, mark_height; /* in dots: the side of a pixel, and those of a mark */
    Colour *marks; /* for each dot of the area, a rank and a density; 0 for none */
} Plane;

static void count_point(void *user, const Point *point) {
    Plane *plane = user;
    plane->points++;
    plane->most = fmax(plane->most, point->count);
}

static double point_y(const Plane *plane, const Point *point) {
    return point->sample.has_value ? ruler_place(&plane->y, point->sample.value) : plane->gap_y;
}

static void add_dot(void *user, const Point *point) {
    Plane *plane = user;
    scene_dot(plane->scene, ruler_place(&plane->x, point->x), floor(point_y(plane, point)) + 0.5,
              plane->radius, point_colour(point->sample.outcome));
}

/* Where marks overlap the greater stays, since a sum would stripe the picture. */
static const Outcome BY_RANK[OUTCOME_COUNT] = {OUTCOME_FIRST, OUTCOME_DRAW, OUTCOME_SECOND};
static const int RANKS[OUTCOME_COUNT] = {[OUTCOME_DRAW] = 1, [OUTCOME_SECOND] = 2};

static void add_mark(void *user, const Point *point) {
    Plane *plane = user;
    int rank = RANKS[point->sample.outcome];
    double density = plane->most > 1 ? log(point->count) / log(plane->most) : 1;
    int mark = 1 + rank * DENSITY_STEPS + (int)lround(density * (DENSITY_STEPS - 1));
    Rectangle area = plane->area;
    int left = (int)lround((ruler_place(&plane->x, point->x) - area.x) * plane->detail -
                           plane->mark_width / 2.0);
    int top =
        (int)lround((point_y(plane, point) - area.y) * plane->detail - plane->mark_height / 2.0);
    for (int y = top; y < top + plane->mark_height; y++)
        for (int x = left; x < left + plane->mark_width; x++) {
            Colour *pixel =
                &plane->marks[(size_t)y * (size_t)(area.width * plane->detail) + (size_t)x];
            *pixel = *pixel > (Colour)mark ? *pixel : (Colour)mark;
        }
}

static void shade_points(const Scatter *scatter, Plane *plane) {
    Rectangle area = plane->area;
    int detail = plane->detail;
    Raster raster = scene_new_raster(plane->scene, area.width * detail, area.height * detail);
    size_t pixels = (size_t)raster.columns * (size_t)raster.rows;
    plane->marks = raster.colours; /* each mark then becomes its colour */
    if (!plane->marks)
        return;
    plane->mark_width = (int)fmin(
        fmax(ceil(detail * plane->x.length / scatter->columns), detail + 1), detail * INSET);
    plane->mark_height =
        (int)fmin(fmax(ceil(detail * -plane->y.length / extent_count(plane->y.extent)), detail + 1),
                  detail * 4);
    scatter_points(scatter, add_mark, plane);
    for (size_t i = 0; i < pixels; i++) {
        int mark = (int)plane->marks[i] - 1;
        Outcome outcome = mark < 0 ? OUTCOME_FIRST : BY_RANK[mark / DENSITY_STEPS];
        double lightest = outcome == OUTCOME_FIRST ? 0.42 : 0.75;
        double density = (double)(mark % DENSITY_STEPS) / (DENSITY_STEPS - 1);
        raster.colours[i] = mark < 0 ? CLEAR
                                     : colour_between(PAPER, point_colour(outcome),
                                                      lightest + (1 - lightest) * density);
    }
    scene_raster(plane->scene, area, raster);
}

/* In print the dots shrink with the figure. */
static void draw_points(const Chart *chart, Plane *plane) {
    const Scatter *scatter = &chart->scatter;
    double scale = chart_is_for_print(chart) ? fmin(sqrt(plane->area.width / 1300.0), 1) : 1;
    plane->radius = fmin(fmax(17 / pow((double)plane->points, 0.3), 1.3) * scale, 4.5);
    if (plane->points <= MOST_DOTS)
        scatter_points(scatter, add_dot, plane);
    else
        shade_points(scatter, plane);
}

/* Where the position's share of the axis starts. */
static int edge_of(const Plane *plane, Wide x) {
    return (int)lround(ruler_place(&plane->x, x) -
                       plane->x.length / extent_count(plane->x.extent) / 2);
}

/* A bracket over the positions, and its label if there is room: inside, or else up to `end`. */
static void draw_bracket(Plane *plane, Extent extent, const char *name, uint64_t length, int end) {
    int left = edge_of(plane, extent.low) + 1, right = edge_of(plane, extent.high + 1) - 1;
    int y = plane->area.y + PERIOD_LANE - 6;
    right = right > left ? right : left;
    scene_box(plane->scene, (Rectangle){left, y, right - left, 1}, FAINT_INK);
    scene_box(plane->scene, (Rectangle){left, y, 1, 5}, FAINT_INK);
    scene_box(plane->scene, (Rectangle){right, y, 1, 5}, FAINT_INK);
    char label[40];
    snprintf(label, sizeof label, "%s %" PRIu64, name, length);
    int width = text_width(NOTE_FONT, label), room = plane->scene->width;
    if (width <= right - left)
        scene_text(plane->scene, (left + right) / 2, y - 6, ANCHOR_MIDDLE, NOTE_FONT, label, room);
    else if (left + 3 + width <= end)
        scene_text(plane->scene, left + 3, y - 6, ANCHOR_START, NOTE_FONT, label, room);
}

static void mark_period(const Chart *chart, Plane *plane) {
    enum { LEAST_APART = 12 };
    Rectangle area = plane->area;
    Extent x = chart->x, period;
    if (chart->preperiod > x.low) {
        Wide last = chart->preperiod <= x.high ? (Wide)chart->preperiod - 1 : x.high;
        scene_box(plane->scene,
                  (Rectangle){area.x, area.y, edge_of(plane, last + 1) - area.x, area.height},
                  BAND_GREY);
        draw_bracket(plane, (Extent){x.low, last}, "preperiod", chart->preperiod,
                     edge_of(plane, last + 1));
    }
    if (!first_period(chart, &period))
        return;
    draw_bracket(plane, period, "period", chart->period, plane->scene->width);
    if ((double)chart->period * plane->x.length >= LEAST_APART * extent_count(x))
        for (Wide start = period.low; start <= x.high; start += chart->period)
            scene_box(plane->scene,
                      (Rectangle){edge_of(plane, start), area.y + PERIOD_LANE, 1,
                                  area.height - PERIOD_LANE},
                      colour_between(GRID_GREY, AXIS_GREY, 0.4));
}

static int lanes_above(const Chart *chart) {
    return (chart->period ? PERIOD_LANE : 0) + (chart->scatter.has_gaps ? GAP_LANE : 0);
}

static void place_vertical(const Chart *chart, Plane *plane, Ticks *ticks) {
    int top = plane->area.y + lanes_above(chart), height = plane->area.height - lanes_above(chart);
    plane->y = vertical_ruler(chart, top + INSET, height - 2 * INSET);
    plane->gap_y = top - GAP_LANE / 2.0;
    vertical_ticks(chart, &plane->y, plane->y.names ? 0 : ticks_apart(chart), plane->gap_y, ticks);
}

void draw_scatter(const Chart *chart, Scene *scene) {
    Size wanted = drawing_area(chart, 0);
    double needed = extent_count(vertical_ruler(chart, 0, 0).extent) * MOST_LANE + 2 * INSET;
    if (!chart->size.width)
        wanted.height = (int)fmin(wanted.height, needed + lanes_above(chart));
    Plane plane = {.scene = scene,
                   .area = {0, 0, wanted.width, wanted.height},
                   .detail = dots_per_pixel(chart)};
    scatter_points(&chart->scatter, count_point, &plane);
    const char *binning =
        plane.points > MOST_DOTS && plane.most > 1 ? "darker where more positions fall" : "";
    Ticks up;
    place_vertical(chart, &plane, &up);
    Rectangle area = plane.area = frame_place(chart, scene, wanted, up.widest, binning);
    place_vertical(chart, &plane, &up);
    plane.x = (Ruler){chart->x, area.x + INSET, .length = area.width - 2 * INSET};
    if (chart->period)
        mark_period(chart, &plane);
    for (int i = 0; i < up.count; i++)
        scene_box(scene, (Rectangle){area.x, (int)up.ticks[i].place, area.width, 1}, GRID_GREY);
    draw_points(chart, &plane);
    Ticks across = horizontal_ticks(chart, &plane.x);
    frame_draw(chart, scene, area, &across, &up, binning);
}
