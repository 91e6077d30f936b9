/* Numbers are printed as integers, since %f would follow the calling program's locale. */
#include "charts/svg.h"

#include "charts/label.h"
#include "charts/png.h"

#include <math.h>

/* A raster with more runs of colour is held as a PNG, which is smaller and quicker to show. */
enum { MOST_RUNS = 20000, MOST_COLOURS = 256, MOST_STRETCHED = 1600, TITLE_ROOM = 1000 };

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
    long tenths = lround(length * 10);
    text_format(out, " %s=\"%ld.%ld\"", name, tenths / 10, tenths % 10);
}

static void write_box(Text *out, const char *element, Box box) {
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

static zm_status write_as_image(const Raster *raster, Box box, Text *out) {
    Text png = text_new(out->context);
    zm_status status = png_write(raster, pixels_per_cell(box.width, raster->columns),
                                 pixels_per_cell(box.height, raster->rows), true, &png);
    write_box(out, "image", box);
    text_add(out, " preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\""
                  " style=\"image-rendering:pixelated\" xlink:href=\"data:image/png;base64,");
    write_base64(out, (const unsigned char *)png.bytes, png.length);
    text_add(out, "\"/>\n");
    text_free(&png);
    return status;
}

typedef struct Inks {
    Colour colours[MOST_COLOURS];
    size_t count;
} Inks;

/* Lists the colours, unless there are too many of them or of their runs. */
static bool suits_paths(const Raster *raster, Inks *inks) {
    size_t runs = inks->count = 0, columns = (size_t)raster->columns;
    for (size_t i = 0; i < columns * (size_t)raster->rows; i++) {
        Colour colour = raster->colours[i];
        if (colour == CLEAR || (i % columns && colour == raster->colours[i - 1]))
            continue;
        size_t ink = 0;
        while (ink < inks->count && inks->colours[ink] != colour)
            ink++;
        if (++runs > MOST_RUNS || ink == MOST_COLOURS)
            return false;
        inks->colours[ink] = colour;
        inks->count += ink == inks->count;
    }
    return true;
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

static zm_status write_raster(const Raster *raster, Box box, Text *out) {
    Inks inks;
    if (!suits_paths(raster, &inks))
        return write_as_image(raster, box, out);
    write_box(out, "svg", box);
    text_format(out,
                " viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\""
                " shape-rendering=\"crispEdges\">\n",
                raster->columns, raster->rows);
    for (size_t i = 0; i < inks.count; i++) {
        TRY(context_poll(out->context));
        write_path(raster, inks.colours[i], out);
    }
    text_add(out, "</svg>\n");
    return ZM_OK;
}

static void write_text(const Scene *scene, const Item *item, Text *out) {
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    text_format(out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" fill=\"#%06x\"%s%s>", item->text.x,
                item->text.baseline, item->text.size, item->colour,
                item->text.bold ? " font-weight=\"bold\"" : "", anchors[item->text.anchor]);
    write_xml(out, scene->strings.bytes + item->text.start);
    text_add(out, "</text>\n");
}

static zm_status write_item(const Scene *scene, const Item *item, Text *out) {
    switch (item->kind) {
    case ITEM_RASTER:
        return write_raster(&scene->raster, item->box, out);
    case ITEM_TEXT:
        write_text(scene, item, out);
        return ZM_OK;
    case ITEM_BOX:
        write_box(out, "rect", item->box);
        break;
    case ITEM_DOT:
        text_add(out, "<circle");
        write_tenths(out, "cx", item->dot.x);
        write_tenths(out, "cy", item->dot.y);
        write_tenths(out, "r", item->dot.radius);
        break;
    }
    text_format(out, " fill=\"#%06x\"/>\n", item->colour);
    return ZM_OK;
}

zm_status svg_write(const Scene *scene, const char *title, Text *out) {
    text_format(out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<svg xmlns=\"http://www.w3.org/2000/svg\""
                " xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%d\" height=\"%d\""
                " viewBox=\"0 0 %d %d\" font-family=\"DejaVu Sans, Verdana, sans-serif\">\n<title>",
                scene->width, scene->height, scene->width, scene->height);
    Text label = text_new(out->context);
    label_write(&label, title, TITLE_ROOM);
    write_xml(out, text_string(&label));
    out->failed |= label.failed;
    text_free(&label);
    text_add(out, "</title>\n");
    for (size_t i = 0; i < scene->count; i++)
        TRY(write_item(scene, &scene->items[i], out));
    text_add(out, "</svg>\n");
    return text_status(out);
}
