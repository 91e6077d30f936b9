/* An image that is drawn from back to front, as SVG or PNG. Lengths are in pixels, from the top
 * left. Once a step fails the rest do nothing. */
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

extern const Renderer svg_renderer, png_renderer;

/* Loads Cairo for png_renderer, or is ZM_LIMIT. Whatever the status, memory_free `*out`. */
zm_status painter_open(Context *context, Painter **out);

struct Scene {
    const Renderer *renderer;
    Painter *painter;  /* for png_renderer */
    const char *title; /* any string */
    Text *out;         /* gets the file's bytes */
    Text label;        /* room for one, made safe */
    int width, height;
    zm_status status;
};

/* An SVG if there is no painter. End the scene whatever its status. */
Scene scene_new(Painter *painter, const char *title, Text *out);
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

/* Makes a raster of zeros. After a failure it has no colours, and the scene has failed. */
Raster scene_new_raster(Scene *scene, int columns, int rows);

/* Draws that raster stretched over the box, and frees it. */
void scene_raster(Scene *scene, Rectangle box, Raster raster);
