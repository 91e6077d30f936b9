/* Paints a scene into a PNG file with Cairo. Loading Cairo takes longer than most questions do, so
 * it is loaded only here. It then stays in the process, with its cache of fonts. */
#include "base/memory.h"
#include "charts/png_file.h"
#include "os/shared_library.h"

#include <cairo.h>
#include <math.h>

// clang-format off
#define CAIRO_FUNCTIONS(X)                                                                         \
    X(arc) X(create) X(destroy) X(fill) X(font_options_create) X(font_options_destroy)             \
    X(font_options_set_antialias) X(font_options_set_hint_style) X(image_surface_create_for_data)  \
    X(move_to) X(new_path) X(rectangle) X(select_font_face) X(set_font_options) X(set_font_size)   \
    X(set_source_rgb) X(show_text) X(status) X(status_to_string) X(surface_destroy)                \
    X(surface_flush) X(surface_mark_dirty) X(text_extents) X(line_to) X(set_line_cap)              \
    X(set_line_width) X(stroke)
// clang-format on

struct Painter {
    Raster image;
    cairo_surface_t *surface; /* over the image */
    cairo_t *pen;
#define DECLARE(name) __typeof__(cairo_##name) *name; // NOLINT(bugprone-macro-parentheses)
    CAIRO_FUNCTIONS(DECLARE)
};

zm_status painter_open(Context *context, Painter **out) {
#define LOCATE(name) {"cairo_" #name, offsetof(Painter, name), false},
    static const Symbol symbols[] = {CAIRO_FUNCTIONS(LOCATE)};
    if (!(*out = memory_new(context, 1, sizeof **out)))
        return ZM_LIMIT;
    if (shared_library_load(context, "libcairo.so.2", symbols, COUNT_OF(symbols), *out) == ZM_OK)
        return ZM_OK;
    return fail_limit(context, "a PNG picture needs Cairo (%s): install libcairo2, or write an SVG",
                      context->error.message);
}

static zm_status begin(Scene *scene) {
    Painter *cairo = scene->painter;
    cairo->image = scene_new_raster(scene, scene->width, scene->height);
    TRY(scene->status);
    cairo->surface = cairo->image_surface_create_for_data(
        (unsigned char *)cairo->image.colours, CAIRO_FORMAT_RGB24, scene->width, scene->height,
        scene->width * (int)sizeof(Colour));
    cairo->pen = cairo->create(cairo->surface);
    /* The desktop's settings would tint the letters' edges for one kind of screen. */
    cairo_font_options_t *options = cairo->font_options_create();
    cairo->font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo->font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo->set_font_options(cairo->pen, options);
    cairo->font_options_destroy(options);
    return ZM_OK;
}

static const Painter *with_colour(const Scene *scene, Colour colour) {
    const Painter *cairo = scene->painter;
    cairo->set_source_rgb(cairo->pen, colour_channel(colour, 0) / 255.0,
                          colour_channel(colour, 1) / 255.0, colour_channel(colour, 2) / 255.0);
    return cairo;
}

static void paint_box(Scene *scene, Rectangle box, Colour colour) {
    const Painter *cairo = with_colour(scene, colour);
    cairo->rectangle(cairo->pen, box.x, box.y, box.width, box.height);
    cairo->fill(cairo->pen);
}

static void paint_dot(Scene *scene, double x, double y, double radius, Colour colour) {
    const Painter *cairo = with_colour(scene, colour);
    cairo->arc(cairo->pen, x, y, radius, 0, 2 * M_PI);
    cairo->fill(cairo->pen);
}

static void paint_line(Scene *scene, Spot from, Spot to, double width, Colour colour) {
    const Painter *cairo = with_colour(scene, colour);
    cairo->set_line_width(cairo->pen, width);
    cairo->set_line_cap(cairo->pen, CAIRO_LINE_CAP_ROUND);
    cairo->move_to(cairo->pen, from.x, from.y);
    cairo->line_to(cairo->pen, to.x, to.y);
    cairo->stroke(cairo->pen);
}

static void paint_text(Scene *scene, int x, int baseline, Anchor anchor, Font font,
                       const char *label) {
    const Painter *cairo = with_colour(scene, font.colour);
    cairo->select_font_face(cairo->pen, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                            font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo->set_font_size(cairo->pen, font.size);
    cairo_text_extents_t extents;
    cairo->text_extents(cairo->pen, label, &extents);
    cairo->move_to(cairo->pen, round(x - extents.x_advance * (int)anchor / 2), baseline);
    cairo->show_text(cairo->pen, label);
    cairo->new_path(cairo->pen);
}

/* A pixel shows the cell at its middle. */
static zm_status paint_raster(Scene *scene, Rectangle box, const Raster *raster) {
    const Painter *cairo = scene->painter;
    cairo->surface_flush(cairo->surface);
    for (int y = 0; y < box.height; y++) {
        size_t row = (size_t)((2 * y + 1) * raster->rows / (2 * box.height));
        const Colour *from = raster->colours + row * (size_t)raster->columns;
        Colour *to = cairo->image.colours + (size_t)(box.y + y) * (size_t)scene->width + box.x;
        for (int x = 0; x < box.width; x++) {
            Colour colour = from[(2 * x + 1) * raster->columns / (2 * box.width)];
            to[x] = colour == CLEAR ? to[x] : colour;
        }
    }
    cairo->surface_mark_dirty(cairo->surface);
    return ZM_OK;
}

static zm_status end(Scene *scene) {
    const Painter *cairo = scene->painter;
    Context *context = scene->out->context;
    if (!cairo->pen)
        return scene->status;
    cairo->surface_flush(cairo->surface);
    cairo_status_t fault = cairo->status(cairo->pen);
    cairo->destroy(cairo->pen);
    cairo->surface_destroy(cairo->surface);
    zm_status status = scene->status;
    if (status == ZM_OK && fault != CAIRO_STATUS_SUCCESS)
        status = fail_limit(context, "Cairo could not paint the picture (%s): write an SVG",
                            cairo->status_to_string(fault));
    if (status == ZM_OK)
        status = png_file_write(&cairo->image, 1, 1, false, scene->out);
    memory_free(context, cairo->image.colours);
    return status;
}

const Renderer png_renderer = {begin,      paint_box,    paint_dot, paint_line,
                               paint_text, paint_raster, end};
