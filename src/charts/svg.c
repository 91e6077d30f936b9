/* A scene as an SVG file, in which text is text. Numbers are printed as integers, since %f would
 * follow the calling program's locale. */
#include "charts/label.h"
#include "charts/png_file.h"

#include <assert.h>
#include <math.h>

enum { MOST_COLOURS = 256, MOST_STRETCHED = 1600, TITLE_ROOM = 1000 };

static void write_xml(Text *out, const char *label) {
    for (; *label; label++)
        if (*label == '&')
            text_add(out, "&amp;");
        else if (*label == '<')
            text_add(out, "&lt;");
        else if (*label == '>')
            text_add(out, "&gt;");
        else
            text_add_char(out, *label);
}

static void write_tenths(Text *out, const char *name, double length) {
    int tenths = (int)lround(length * 10);
    text_format(out, " %s=\"%d.%d\"", name, tenths / 10, tenths % 10);
}

static void open_box(Text *out, const char *element, Rectangle box) {
    text_format(out, "<%s x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", element, box.x, box.y,
                box.width, box.height);
}

static void write_base64(Text *out, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        unsigned group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < size ? bytes[i] : 0U);
        for (size_t i = 0; i < 4; i++)
            text_add_bytes(out, at + i <= size ? &digits[group >> (18 - 6 * i) & 63] : "=", 1);
    }
}

/* Some viewers blur an image that they stretch, whatever it asks, so it is stretched beforehand. */
static int pixels_per_cell(int pixels, int cells) {
    return (int)fmax(fmin(pixels, MOST_STRETCHED) / cells, 1);
}

static zm_status write_as_image(const Raster *raster, Rectangle box, Text *out) {
    Text png = text_new(out->context);
    zm_status status = png_file_write(raster, pixels_per_cell(box.width, raster->columns),
                                      pixels_per_cell(box.height, raster->rows), true, &png);
    open_box(out, "image", box);
    text_add(out, " preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\""
                  " style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,");
    write_base64(out, (const unsigned char *)png.bytes, png.length);
    text_add(out, "\"/>\n");
    text_free(&png);
    return status;
}

static void write_path(const Raster *raster, Colour ink, Text *out) {
    text_format(out, "<path fill=\"#%06x\" d=\"", ink);
    for (int row = 0; row < raster->rows; row++) {
        const Colour *colours = raster->colours + (size_t)row * (size_t)raster->columns;
        for (int column = 0; column < raster->columns; column++) {
            int start = column;
            while (column < raster->columns && colours[column] == ink)
                column++;
            if (column > start)
                text_format(out, "M%d %dh%dv1h-%dz", start, row, column - start, column - start);
        }
    }
    text_add(out, "\"/>\n");
}

static zm_status write_raster(Scene *scene, Rectangle box, const Raster *raster) {
    Text *out = scene->out;
    size_t cells = (size_t)raster->columns * (size_t)raster->rows, count = 0;
    if (!raster_is_simple(raster) && png_file_is_possible(out->context))
        return write_as_image(raster, box, out);
    open_box(out, "svg", box);
    text_format(out,
                " viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\""
                " shape-rendering=\"crispEdges\">\n",
                raster->columns, raster->rows);
    Colour written[MOST_COLOURS];
    for (size_t cell = 0; cell < cells; cell++) {
        bool is_new = raster_starts_run(raster, cell);
        for (size_t i = 0; i < count && is_new; i++)
            is_new = written[i] != raster->colours[cell];
        if (!is_new)
            continue;
        assert(count < MOST_COLOURS); /* ramps, mixes and densities all have few steps */
        TRY(context_poll(out->context));
        write_path(raster, written[count++] = raster->colours[cell], out);
    }
    text_add(out, "</svg>\n");
    return ZM_OK;
}

static void write_text(Scene *scene, int x, int baseline, Anchor anchor, Font font,
                       const char *label) {
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    text_format(scene->out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"#%06x\"%s%s>", x,
                baseline, font.size, font.colour, font.bold ? " font-weight=\"bold\"" : "",
                anchors[anchor]);
    write_xml(scene->out, label);
    text_add(scene->out, "</text>\n");
}

static void write_box(Scene *scene, Rectangle box, Colour colour) {
    open_box(scene->out, "rect", box);
    text_format(scene->out, " fill=\"#%06x\"/>\n", colour);
}

static void write_dot(Scene *scene, double x, double y, double radius, Colour colour) {
    text_add(scene->out, "<circle");
    write_tenths(scene->out, "cx", x);
    write_tenths(scene->out, "cy", y);
    write_tenths(scene->out, "r", radius);
    text_format(scene->out, " fill=\"#%06x\"/>\n", colour);
}

static void write_line(Scene *scene, Spot from, Spot to, double width, Colour colour) {
    text_add(scene->out, "<line");
    write_tenths(scene->out, "x1", from.x);
    write_tenths(scene->out, "y1", from.y);
    write_tenths(scene->out, "x2", to.x);
    write_tenths(scene->out, "y2", to.y);
    write_tenths(scene->out, "stroke-width", width);
    text_format(scene->out, " stroke=\"#%06x\" stroke-linecap=\"round\"/>\n", colour);
}

static void write_side(Text *out, const char *name, int pixels, double points) {
    int hundredths = (int)lround(points * 100);
    if (hundredths)
        text_format(out, " %s=\"%d.%02dpt\"", name, hundredths / 100, hundredths % 100);
    else
        text_format(out, " %s=\"%d\"", name, pixels);
}

static zm_status begin(Scene *scene) {
    text_add(scene->out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                         "<svg xmlns=\"http://www.w3.org/2000/svg\""
                         " xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
    write_side(scene->out, "width", scene->width, scene->page_width);
    write_side(scene->out, "height", scene->height, scene->height * scene->points_per_pixel);
    text_format(scene->out,
                " viewBox=\"0 0 %d %d\" font-family=\"DejaVu Sans, Verdana, sans-serif\">\n<title>",
                scene->width, scene->height);
    label_write(&scene->label, scene->title, TITLE_ROOM);
    write_xml(scene->out, text_string(&scene->label));
    text_add(scene->out, "</title>\n");
    return text_status(&scene->label);
}

static zm_status end(Scene *scene) {
    TRY(scene->status);
    text_add(scene->out, "</svg>\n");
    return text_status(scene->out);
}

const Renderer svg_renderer = {begin,      write_box,    write_dot, write_line,
                               write_text, write_raster, end};
