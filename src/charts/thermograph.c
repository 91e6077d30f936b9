#include "base/memory.h"
#include "charts/captions.h"
#include "charts/drawing.h"
#include "charts/thermograph_view.h"

#include <stdio.h>

/* It leaves out what does not fit, since half of a number would mislead. */
static Caption remark_of(const Chart *chart, const Thermograph *graph) {
    Caption remark;
    snprintf(remark.text, sizeof remark.text, "temperature %s, mean %s, stops %s and %s",
             dyadic_text(graph->temperature).text, dyadic_text(graph->mean).text,
             dyadic_text(graph->stops[LEFT]).text, dyadic_text(graph->stops[RIGHT]).text);
    double room = chart->medium == MEDIUM_TERMINAL
                      ? chart->size.width
                      : drawing_area(chart, 0).width / character_width(NOTE_FONT);
    while (chart->size.width && (double)strlen(remark.text) > room) {
        char *comma = strrchr(remark.text, ',');
        *(comma ? comma : remark.text) = '\0';
    }
    return remark;
}

static zm_status write_image(Chart *chart, View view, Text *out) {
    TRY(drawing_open(chart));
    Scene scene = drawing_scene(chart, out);
    draw_thermograph(chart, view, &scene);
    return scene_end(&scene);
}

zm_status thermograph_write(const Chart *request, const Thermograph *graph, Text *out) {
    Chart chart = *request;
    chart.kind = CHART_THERMOGRAPH;
    Caption remark = remark_of(&chart, graph);
    chart.remark = remark.text;
    chart.x_name = "← value";
    chart.y_name = "temperature";
    if (chart.medium == MEDIUM_TERMINAL)
        return terminal_thermograph(&chart, view_of(graph), out);
    zm_status status = write_image(&chart, view_of(graph), out);
    memory_free(chart.context, chart.painter);
    return status;
}
