#include "charts/scene.h"

#include "base/memory.h"
#include "charts/label.h"

void scene_free(Scene *scene) {
    memory_free(scene->context, scene->items);
    memory_free(scene->context, scene->raster.colours);
    text_free(&scene->strings);
}

static void add(Scene *scene, Item item) {
    scene->failed = scene->failed || memory_grow(scene->context, &scene->items, &scene->room,
                                                 scene->count + 1, sizeof item) != ZM_OK;
    if (!scene->failed)
        scene->items[scene->count++] = item;
}

void scene_box(Scene *scene, Box box, Colour colour) {
    if (box.width > 0 && box.height > 0)
        add(scene, (Item){ITEM_BOX, colour, .box = box});
}

void scene_dot(Scene *scene, double x, double y, double radius, Colour colour) {
    add(scene, (Item){ITEM_DOT, colour, .dot = {x, y, radius}});
}

double character_width(Font font) { return font.size * (font.bold ? 0.68 : 0.62); }

int scene_text(Scene *scene, int x, int baseline, Anchor anchor, Font font, const char *string,
               int room) {
    if (!*string)
        return 0;
    size_t start = scene->strings.length;
    int characters = label_write(&scene->strings, string, (int)(room / character_width(font)));
    text_add_char(&scene->strings, '\0');
    add(scene,
        (Item){ITEM_TEXT, font.colour, .text = {x, baseline, font.size, font.bold, anchor, start}});
    return (int)(characters * character_width(font));
}

Colour *scene_raster(Scene *scene, Box box, int columns, int rows) {
    size_t count = (size_t)columns * (size_t)rows;
    Colour *colours = scene->failed ? NULL : memory_new(scene->context, count, sizeof *colours);
    scene->failed = !colours;
    for (size_t i = 0; colours && i < count; i++)
        colours[i] = CLEAR;
    scene->raster = (Raster){colours, columns, rows};
    add(scene, (Item){ITEM_RASTER, CLEAR, .box = box});
    return colours;
}
