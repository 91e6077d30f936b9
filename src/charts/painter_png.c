/* A scene as a PNG file. */
#include "base/memory.h"
#include "charts/painter.h"
#include "charts/png_file.h"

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
    zm_status status = painter_finish(scene);
    if (status == ZM_OK)
        status = png_file_write(&cairo->image, 1, 1, false, scene->out);
    memory_free(context, cairo->image.colours);
    return status;
}

const Renderer png_renderer = {begin,      paint_box,    paint_dot, paint_line,
                               paint_text, paint_raster, end};
