#include "charts/painter.h"

#include "base/memory.h"
#include "charts/png.h"
#include "os/shared_library.h"

#include <cairo.h>
#include <math.h>

// clang-format off
#define CAIRO_FUNCTIONS(X)                                                                         \
    X(arc) X(create) X(destroy) X(fill) X(font_options_create) X(font_options_destroy)             \
    X(font_options_set_antialias) X(font_options_set_hint_style) X(image_surface_create_for_data)  \
    X(move_to) X(new_path) X(rectangle) X(select_font_face) X(set_font_options) X(set_font_size)   \
    X(set_source_rgb) X(show_text) X(status) X(status_to_string) X(surface_destroy)                \
    X(surface_flush) X(surface_mark_dirty) X(text_extents)
// clang-format on

struct Painter {
    Context *context;
#define DECLARE(name) __typeof__(cairo_##name) *name; // NOLINT(bugprone-macro-parentheses)
    CAIRO_FUNCTIONS(DECLARE)
};

zm_status painter_open(Context *context, Painter **out) {
#define LOCATE(name) {"cairo_" #name, offsetof(Painter, name), false},
    static const Symbol symbols[] = {CAIRO_FUNCTIONS(LOCATE)};
    Painter *painter = *out = memory_new(context, 1, sizeof *painter);
    if (!painter)
        return ZM_LIMIT;
    painter->context = context;
    if (shared_library_load(context, "libcairo.so.2", symbols, COUNT_OF(symbols), painter) == ZM_OK)
        return ZM_OK;
    painter_close(painter);
    *out = NULL;
    return fail_limit(context, "a PNG picture needs Cairo (%s): install libcairo2, or write an SVG",
                      context->error.message);
}

void painter_close(Painter *painter) {
    if (painter)
        memory_free(painter->context, painter);
}

/* A pixel shows the cell at its middle. */
static void paint_raster(const Raster *raster, Box box, const Raster *image) {
    for (int y = 0; y < box.height; y++) {
        size_t row = (size_t)((2 * y + 1) * raster->rows / (2 * box.height));
        const Colour *from = raster->colours + row * (size_t)raster->columns;
        Colour *to = image->colours + (size_t)(box.y + y) * (size_t)image->columns + box.x;
        for (int x = 0; x < box.width; x++) {
            Colour colour = from[(2 * x + 1) * raster->columns / (2 * box.width)];
            to[x] = colour == CLEAR ? to[x] : colour;
        }
    }
}

static void paint_text(const Painter *cairo, cairo_t *pen, const Item *item, const char *string) {
    cairo->select_font_face(pen, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                            item->text.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo->set_font_size(pen, item->text.size);
    cairo_text_extents_t extents;
    cairo->text_extents(pen, string, &extents);
    cairo->move_to(pen, round(item->text.x - extents.x_advance * (int)item->text.anchor / 2),
                   item->text.baseline);
    cairo->show_text(pen, string);
    cairo->new_path(pen);
}

static void paint_shape(const Painter *cairo, cairo_t *pen, const Scene *scene, const Item *item) {
    cairo->set_source_rgb(pen, colour_channel(item->colour, 0) / 255.0,
                          colour_channel(item->colour, 1) / 255.0,
                          colour_channel(item->colour, 2) / 255.0);
    if (item->kind == ITEM_TEXT)
        paint_text(cairo, pen, item, scene->strings.bytes + item->text.start);
    else if (item->kind == ITEM_DOT)
        cairo->arc(pen, item->dot.x, item->dot.y, item->dot.radius, 0, 2 * M_PI);
    else
        cairo->rectangle(pen, item->box.x, item->box.y, item->box.width, item->box.height);
    cairo->fill(pen);
}

/* The desktop's settings would tint the letters' edges for one kind of screen. */
static void choose_plain_letters(const Painter *cairo, cairo_t *pen) {
    cairo_font_options_t *options = cairo->font_options_create();
    cairo->font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo->font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo->set_font_options(pen, options);
    cairo->font_options_destroy(options);
}

static zm_status paint(const Painter *cairo, const Scene *scene, const Raster *image) {
    cairo_surface_t *surface = cairo->image_surface_create_for_data(
        (unsigned char *)image->colours, CAIRO_FORMAT_RGB24, image->columns, image->rows,
        image->columns * (int)sizeof(Colour));
    cairo_t *pen = cairo->create(surface);
    choose_plain_letters(cairo, pen);
    for (const Item *item = scene->items; item < scene->items + scene->count; item++) {
        if (item->kind != ITEM_RASTER) {
            paint_shape(cairo, pen, scene, item);
            continue;
        }
        cairo->surface_flush(surface);
        paint_raster(&scene->raster, item->box, image);
        cairo->surface_mark_dirty(surface);
    }
    cairo->surface_flush(surface);
    cairo_status_t status = cairo->status(pen);
    cairo->destroy(pen);
    cairo->surface_destroy(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        return ZM_OK;
    return fail_limit(cairo->context, "Cairo could not paint the picture (%s): write an SVG",
                      cairo->status_to_string(status));
}

zm_status painter_write(const Painter *painter, const Scene *scene, Text *out) {
    Raster image = {
        memory_new(painter->context, (size_t)scene->width * (size_t)scene->height, sizeof(Colour)),
        scene->width, scene->height};
    zm_status status = image.colours ? paint(painter, scene, &image) : ZM_LIMIT;
    if (status == ZM_OK)
        status = png_write(&image, 1, 1, false, out);
    memory_free(painter->context, image.colours);
    return status;
}
