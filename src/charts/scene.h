/* An image as shapes, from back to front, for SVG and PNG to share. Lengths are in pixels, from the
 * top left. Once an addition fails for want of memory the rest do nothing. */
#ifndef CHARTS_SCENE_H
#define CHARTS_SCENE_H

#include "base/text.h"
#include "charts/palette.h"

typedef struct Box {
    int x, y, width, height;
} Box;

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

typedef enum ItemKind { ITEM_BOX, ITEM_DOT, ITEM_TEXT, ITEM_RASTER } ItemKind;

typedef struct Item {
    ItemKind kind;
    Colour colour;
    union {
        Box box; /* of a box, or of the scene's raster */
        struct {
            double x, y, radius;
        } dot;
        struct {
            int x, baseline, size;
            bool bold;
            Anchor anchor;
            size_t start; /* in the scene's strings */
        } text;
    };
} Item;

typedef struct Scene {
    Context *context;
    int width, height;
    Item *items;
    size_t count, room;
    Text strings;
    Raster raster;
    bool failed;
} Scene;

static inline Scene scene_new(Context *context) {
    return (Scene){.context = context, .strings = text_new(context)};
}

void scene_free(Scene *scene);

static inline zm_status scene_status(const Scene *scene) {
    return scene->failed ? ZM_LIMIT : text_status(&scene->strings);
}

void scene_box(Scene *scene, Box box, Colour colour);
void scene_dot(Scene *scene, double x, double y, double radius, Colour colour);

/* Adds any string as a label that is at most `room` wide, and returns its width. The viewer
 * chooses an SVG's font, so widths are those of a wide one. */
int scene_text(Scene *scene, int x, int baseline, Anchor anchor, Font font, const char *string,
               int room);
double character_width(Font font);

/* Adds the scene's one raster, stretched over the box. Returns its colours, all CLEAR, or NULL. */
Colour *scene_raster(Scene *scene, Box box, int columns, int rows);

#endif
