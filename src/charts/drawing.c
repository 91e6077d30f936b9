/* The medium of a chart's image. Print is laid out in pixels too, of such a size that a label has
 * the size that was asked for. */
#include "charts/drawing.h"

#include <math.h>

zm_status drawing_open(Chart *chart) {
    bool needs_cairo = chart->medium == MEDIUM_PNG || chart->medium == MEDIUM_PDF;
    return needs_cairo ? painter_open(chart->context, &chart->painter) : ZM_OK;
}

Scene drawing_scene(const Chart *chart, Text *out) {
    return (Scene){.renderer = chart->medium == MEDIUM_PDF   ? &pdf_renderer
                               : chart->medium == MEDIUM_PNG ? &png_renderer
                                                             : &svg_renderer,
                   .painter = chart->painter,
                   .title = chart->title,
                   .out = out,
                   .label = text_new(out->context),
                   .points_per_pixel = chart->print.font_size / LABEL_FONT.size,
                   .page_width = chart->print.width};
}

/* With labels of 8 points, three make 350 dots to an inch. */
int dots_per_pixel(const Chart *chart) {
    enum { MOST_DOTS = 3000 };
    if (!chart_is_for_print(chart))
        return 1;
    return (int)fmin(fmax((double)MOST_DOTS / drawing_area(chart, 0).width, 1), 3);
}

Size drawing_dots(const Chart *chart, int label_characters) {
    Size area = drawing_area(chart, label_characters);
    return (Size){area.width * dots_per_pixel(chart), area.height * dots_per_pixel(chart)};
}
