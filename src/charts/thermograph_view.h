/* What a thermograph shows, and where, in every medium. */
#pragma once

#include "charts/thermograph.h"

/* Both axes have one scale, so that a wall slants at 45 degrees. Places are in pixels or in
 * characters, from the top left. */
typedef struct View {
    const Thermograph *graph;
    Dyadic bottom, top;  /* the temperatures shown */
    Dyadic feet[2];      /* the walls' values at the bottom */
    double unit;         /* how much of a Dyadic one pixel or character takes */
    double mast, ground; /* the places of the mean, and of the temperature 0 */
} View;

/* It has no scale and no places yet. */
View view_of(const Thermograph *graph);

/* Differences come first, since a double could not tell a huge number from its neighbours. */
static inline double view_x(const View *view, Dyadic value) {
    return view->mast - (double)(value - view->graph->mean) / view->unit;
}

static inline double view_y(const View *view, Dyadic temperature) {
    return view->ground - (double)temperature / view->unit;
}

/* The width of the widest of the stops and the mean, in characters. */
int widest_value(const Thermograph *graph);

/* Ticks at the corners, of which those that matter least give way. Their labels lie `gap` apart.
 * A temperature's has `most` characters or fewer, and a value's lies between `left` and `right`. */
Ticks temperature_ticks(const View *view, double gap, int most);
Ticks value_ticks(const View *view, double gap, double character, double left, double right);

void draw_thermograph(const Chart *chart, View view, Scene *scene);
zm_status terminal_thermograph(const Chart *chart, View view, Text *out);
