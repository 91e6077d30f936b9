/* An image that is drawn from back to front, as SVG, PNG or PDF. Lengths are in pixels, from the
 * top left. Once a step fails the rest do nothing. */
#pragma once

#include "base/text.h"
#include "charts/palette.h"

typedef struct Rectangle {
    int x, y, width, height;
} Rectangle;

/* Rows of colours, from the top. */
typedef struct Raster {
    Colour *colours;
    int columns, rows;
} Raster;

/* Each is the number of halves of the text that lie before its x. */
typedef enum Anchor { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END } Anchor;

typedef struct Font {
    int size;
    bool bold;
    Colour colour;
} Font;

typedef struct Spot {
    double x, y;
} Spot;

typedef struct Scene Scene;
typedef struct Painter Painter;

/* A kind of file. `begin` is called once the scene has its size, and `end` whatever the status. */
typedef struct Renderer {
    zm_status (*begin)(Scene *scene);
    void (*box)(Scene *scene, Rectangle box, Colour colour);
    void (*dot)(Scene *scene, double x, double y, double radius, Colour colour);
    void (*line)(Scene *scene, Spot from, Spot to, double width, Colour colour);
    void (*text)(Scene *scene, int x, int baseline, Anchor anchor, Font font, const char *label);
    zm_status (*raster)(Scene *scene, Rectangle box, const Raster *raster);
    zm_status (*end)(Scene *scene);
} Renderer;

extern const Renderer svg_renderer, png_renderer, pdf_renderer;

/* Loads Cairo for the last two, or is ZM_LIMIT. Whatever the status, memory_free `*out`. */
zm_status painter_open(Context *context, Painter **out);

struct Scene {
    const Renderer *renderer;
    Painter *painter;  /* unless it is an SVG */
    const char *title; /* any string */
    Text *out;         /* gets the file's bytes */
    Text label;        /* room for one, made safe */
    int width, height;
    double points_per_pixel, page_width; /* in print, where the page may end within a pixel; or 0 */
    zm_status status;
};

/* Call it whatever the status. */
zm_status scene_end(Scene *scene);

void scene_box(Scene *scene, Rectangle box, Colour colour);
void scene_dot(Scene *scene, double x, double y, double radius, Colour colour);
void scene_line(Scene *scene, Spot from, Spot to, double width,
                Colour colour); /* with round ends */

/* Draws any string as a label that is at most `room` wide, and returns its width. The viewer
 * chooses an SVG's font, so widths are those of a wide one. */
int scene_text(Scene *scene, int x, int baseline, Anchor anchor, Font font, const char *string,
               int room);
double character_width(Font font);

/* Draws any string from x, in at most `lines` lines that lie `apart`, the first one that far below
 * `above`. Returns the last baseline, or `above` for no text. A NULL scene only measures. */
typedef struct Paragraph {
    int x, above, room, apart, lines;
} Paragraph;
int scene_paragraph(Scene *scene, Paragraph place, Font font, const char *string);

/* The width of a string, or a little more. */
int text_width(Font font, const char *string);

/* Whether a run of one colour starts at this cell; and whether there are few enough runs to draw
 * them as shapes. Otherwise an embedded image is smaller, and quicker to show. */
bool raster_starts_run(const Raster *raster, size_t cell);
bool raster_is_simple(const Raster *raster);

/* Makes a raster of zeros. After a failure it has no colours, and the scene has failed. */
Raster scene_new_raster(Scene *scene, int columns, int rows);

/* Draws that raster stretched over the box, and frees it. */
void scene_raster(Scene *scene, Rectangle box, Raster raster);
