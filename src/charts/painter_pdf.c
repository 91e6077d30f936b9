/* A scene as a PDF file of one page, with its fonts embedded. */
#include "charts/painter.h"

static cairo_status_t take_bytes(void *user, const unsigned char *bytes, unsigned size) {
    Text *out = user;
    text_add_bytes(out, bytes, size);
    return out->failed ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

static zm_status begin(Scene *scene) {
    Painter *cairo = scene->painter;
    cairo->surface = cairo->pdf_surface_create_for_stream(take_bytes, scene->out, scene->page_width,
                                                          scene->height * scene->points_per_pixel);
    /* pdflatex warns of a later version. With no date, the same figure is the same file. */
    cairo->pdf_surface_restrict_to_version(cairo->surface, CAIRO_PDF_VERSION_1_5);
    cairo->pdf_surface_set_metadata(cairo->surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    cairo->pen = cairo->create(cairo->surface);
    cairo->scale(cairo->pen, scene->points_per_pixel, scene->points_per_pixel);
    return ZM_OK;
}

static bool are_painted(const Raster *raster, int row, int first, int end) {
    bool painted = row < raster->rows && end <= raster->columns;
    for (int column = first; painted && column < end; column++)
        painted = raster->colours[(size_t)row * (size_t)raster->columns + (size_t)column] != CLEAR;
    return painted;
}

/* A viewer shows a seam between shapes that only touch. So a run reaches under the cells to its
 * right and below it, which are painted later. */
static void paint_runs(Scene *scene, const Raster *raster) {
    for (int row = 0; row < raster->rows; row++) {
        const Colour *colours = raster->colours + (size_t)row * (size_t)raster->columns;
        for (int start = 0, end; start < raster->columns; start = end) {
            for (end = start; end < raster->columns && colours[end] == colours[start];)
                end++;
            if (colours[start] == CLEAR)
                continue;
            int right = are_painted(raster, row, end, end + 1);
            int down = are_painted(raster, row + 1, start, end + right);
            const Painter *cairo = with_colour(scene, colours[start]);
            cairo->rectangle(cairo->pen, start, row, end - start + right / 2.0, 1 + down / 2.0);
            cairo->fill(cairo->pen);
        }
    }
}

/* It makes CLEAR white, and multiplies the page by the image. A viewer would darken the edges of
 * one that is transparent. */
static void paint_image(const Painter *cairo, const Raster *raster) {
    bool has_clear = false;
    for (size_t i = 0; i < (size_t)raster->columns * (size_t)raster->rows; i++)
        if (raster->colours[i] == CLEAR) {
            raster->colours[i] = PAPER;
            has_clear = true;
        }
    cairo->set_operator(cairo->pen, has_clear ? CAIRO_OPERATOR_MULTIPLY : CAIRO_OPERATOR_OVER);
    cairo_surface_t *image = cairo->image_surface_create_for_data(
        (unsigned char *)raster->colours, CAIRO_FORMAT_RGB24, raster->columns, raster->rows,
        raster->columns * (int)sizeof(Colour));
    cairo->set_source_surface(cairo->pen, image, 0, 0);
    cairo->pattern_set_filter(cairo->get_source(cairo->pen), CAIRO_FILTER_NEAREST);
    cairo->paint(cairo->pen);
    cairo->surface_finish(image); /* the page then has a copy */
    cairo->surface_destroy(image);
}

static zm_status paint_raster(Scene *scene, Rectangle box, const Raster *raster) {
    const Painter *cairo = scene->painter;
    cairo->save(cairo->pen);
    cairo->translate(cairo->pen, box.x, box.y);
    cairo->scale(cairo->pen, (double)box.width / raster->columns,
                 (double)box.height / raster->rows);
    /* A viewer would make a shape that is finer than its pixels too heavy. */
    if (raster->columns <= box.width && raster->rows <= box.height && raster_is_simple(raster))
        paint_runs(scene, raster);
    else
        paint_image(cairo, raster);
    cairo->restore(cairo->pen);
    return ZM_OK;
}

static zm_status end(Scene *scene) {
    return scene->painter->pen ? painter_finish(scene) : scene->status;
}

const Renderer pdf_renderer = {begin,      paint_box,    paint_dot, paint_line,
                               paint_text, paint_raster, end};
