#include "charts/painter.h"

#include "base/memory.h"
#include "os/shared_library.h"

#include <math.h>

zm_status painter_open(Context *context, Painter **out) {
#define LOCATE(name) SYMBOL(cairo_##name, offsetof(Painter, name), false),
    static const Symbol symbols[] = {CAIRO_FUNCTIONS(LOCATE)};
    if (!(*out = memory_new(context, 1, sizeof **out)))
        return ZM_LIMIT;
    if (shared_library_load(context, "libcairo.so.2", symbols, COUNT_OF(symbols), *out) == ZM_OK)
        return ZM_OK;
    return fail_limit(context,
                      "a PNG or PDF picture needs Cairo (%s): install libcairo2, or write an SVG",
                      context->error.message);
}

const Painter *with_colour(const Scene *scene, Colour colour) {
    const Painter *cairo = scene->painter;
    cairo->set_source_rgb(cairo->pen, colour_channel(colour, 0) / 255.0,
                          colour_channel(colour, 1) / 255.0, colour_channel(colour, 2) / 255.0);
    return cairo;
}

void paint_box(Scene *scene, Rectangle box, Colour colour) {
    const Painter *cairo = with_colour(scene, colour);
    cairo->rectangle(cairo->pen, box.x, box.y, box.width, box.height);
    cairo->fill(cairo->pen);
}

void paint_dot(Scene *scene, double x, double y, double radius, Colour colour) {
    const Painter *cairo = with_colour(scene, colour);
    cairo->arc(cairo->pen, x, y, radius, 0, 2 * M_PI);
    cairo->fill(cairo->pen);
}

void paint_line(Scene *scene, Spot from, Spot to, double width, Colour colour) {
    const Painter *cairo = with_colour(scene, colour);
    cairo->set_line_width(cairo->pen, width);
    cairo->set_line_cap(cairo->pen, CAIRO_LINE_CAP_ROUND);
    cairo->move_to(cairo->pen, from.x, from.y);
    cairo->line_to(cairo->pen, to.x, to.y);
    cairo->stroke(cairo->pen);
}

void paint_text(Scene *scene, int x, int baseline, Anchor anchor, Font font, const char *label) {
    const Painter *cairo = with_colour(scene, font.colour);
    cairo->select_font_face(cairo->pen, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                            font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo->set_font_size(cairo->pen, font.size);
    cairo_text_extents_t extents;
    cairo->text_extents(cairo->pen, label, &extents);
    double start = x - extents.x_advance * (int)anchor / 2;
    cairo->move_to(cairo->pen, scene->page_width > 0 ? start : round(start), baseline);
    cairo->show_text(cairo->pen, label);
    cairo->new_path(cairo->pen);
}

zm_status painter_finish(Scene *scene) {
    const Painter *cairo = scene->painter;
    cairo_status_t fault = cairo->status(cairo->pen);
    cairo->destroy(cairo->pen);
    cairo->surface_finish(cairo->surface);
    fault = fault ? fault : cairo->surface_status(cairo->surface);
    cairo->surface_destroy(cairo->surface);
    TRY(scene->status);
    TRY(text_status(scene->out));
    return fault == CAIRO_STATUS_SUCCESS
               ? ZM_OK
               : fail_limit(scene->out->context,
                            "Cairo could not paint the picture (%s): write an SVG",
                            cairo->status_to_string(fault));
}
