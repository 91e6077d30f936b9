/* Paints a scene with Cairo, for a PNG or a PDF file. Loading Cairo takes longer than most
 * questions do, so it is loaded only for those. It then stays in the process, with its cache of
 * fonts. */
#pragma once

#include "charts/scene.h"

#include <cairo-pdf.h>

// clang-format off
#define CAIRO_FUNCTIONS(X)                                                                         \
    X(arc) X(create) X(destroy) X(fill) X(font_options_create) X(font_options_destroy)             \
    X(font_options_set_antialias) X(font_options_set_hint_style) X(image_surface_create_for_data)  \
    X(move_to) X(new_path) X(rectangle) X(select_font_face) X(set_font_options) X(set_font_size)   \
    X(set_source_rgb) X(show_text) X(status) X(status_to_string) X(surface_destroy)                \
    X(surface_flush) X(surface_mark_dirty) X(text_extents) X(line_to) X(set_line_cap)              \
    X(set_line_width) X(stroke) X(surface_finish) X(surface_status) X(save) X(restore) X(scale)    \
    X(translate) X(set_source_surface) X(get_source) X(pattern_set_filter) X(paint) X(set_operator)\
    X(pdf_surface_create_for_stream) X(pdf_surface_restrict_to_version) X(pdf_surface_set_metadata)
// clang-format on

struct Painter {
    Raster image; /* of a PNG, under the surface */
    cairo_surface_t *surface;
    cairo_t *pen;
#define DECLARE(name) __typeof__(cairo_##name) *name; // NOLINT(bugprone-macro-parentheses)
    CAIRO_FUNCTIONS(DECLARE)
#undef DECLARE
};

const Painter *with_colour(const Scene *scene, Colour colour);

/* Parts of a Renderer. */
void paint_box(Scene *scene, Rectangle box, Colour colour);
void paint_dot(Scene *scene, double x, double y, double radius, Colour colour);
void paint_line(Scene *scene, Spot from, Spot to, double width, Colour colour);
void paint_text(Scene *scene, int x, int baseline, Anchor anchor, Font font, const char *label);

/* Frees the pen and the surface, which must have been made, and gives the status of the whole. */
zm_status painter_finish(Scene *scene);
