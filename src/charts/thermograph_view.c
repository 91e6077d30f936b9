#include "charts/thermograph_view.h"

/* Beside the depth of -1, a temperature nearer to 0 than this could not be seen. */
#define LEAST_SEEN (DYADIC_ONE / 8)

View view_of(const Thermograph *graph) {
    View view = {graph, .bottom = -DYADIC_ONE};
    Dyadic size = dyadic_abs(graph->temperature), heat = wide_max(graph->temperature, 0);
    while (size && size < LEAST_SEEN && -view.bottom >= (heat ? 2 : 8) * size)
        view.bottom /= 2;
    view.top = heat + wide_max((heat - view.bottom) / 3, 1);
    for (Player player = LEFT; player <= RIGHT; player++)
        view.feet[player] = wall_value(&graph->walls[player], view.bottom);
    return view;
}

int widest_value(const Thermograph *graph) {
    const Dyadic values[] = {graph->stops[LEFT], graph->stops[RIGHT], graph->mean};
    int widest = 0;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        widest = (int)wide_max(widest, strlen(dyadic_text(values[i]).text));
    return widest;
}

enum { CHIEF_POINTS = 5 };

static size_t point_count(const Thermograph *graph) {
    return CHIEF_POINTS + graph->walls[LEFT].count + graph->walls[RIGHT].count;
}

/* The points that may get a tick on each axis, from those that matter most. */
static Corner point_at(const View *view, size_t index) {
    const Thermograph *graph = view->graph;
    const Corner chief[CHIEF_POINTS] = {{0, graph->mean},
                                        {graph->temperature, graph->stops[LEFT]},
                                        {0, graph->stops[RIGHT]},
                                        {view->bottom, view->feet[LEFT]},
                                        {view->bottom, view->feet[RIGHT]}};
    if (index < CHIEF_POINTS)
        return chief[index];
    size_t at = index - CHIEF_POINTS, lefts = graph->walls[LEFT].count;
    Corner corner =
        at < lefts ? graph->walls[LEFT].corners[at] : graph->walls[RIGHT].corners[at - lefts];
    return corner.temperature < view->bottom ? chief[0] : corner;
}

Ticks temperature_ticks(const View *view, double gap, int most) {
    Ticks ticks = {0};
    for (size_t i = 0; i < point_count(view->graph); i++) {
        Dyadic temperature = point_at(view, i).temperature;
        FractionText label = dyadic_text(temperature);
        if ((int)strlen(label.text) <= most)
            ticks_offer(&ticks, view_y(view, temperature), label.text, gap, 0);
    }
    return ticks;
}

Ticks value_ticks(const View *view, double gap, double character, double left, double right) {
    Ticks ticks = {0};
    for (size_t i = 0; i < point_count(view->graph); i++) {
        Dyadic value = point_at(view, i).value;
        FractionText label = dyadic_text(value);
        double x = view_x(view, value), half = (double)strlen(label.text) * character / 2;
        if (x - half >= left && x + half <= right)
            ticks_offer(&ticks, x, label.text, gap, character);
    }
    return ticks;
}
