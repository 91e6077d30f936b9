#include "charts/scene.h"

#include "base/memory.h"
#include "charts/label.h"

Scene scene_new(Painter *painter, const char *title, Text *out) {
    return (Scene){painter ? &png_renderer : &svg_renderer, painter, title, out,
                   .label = text_new(out->context)};
}

zm_status scene_end(Scene *scene) {
    text_free(&scene->label);
    return scene->renderer->end(scene);
}

void scene_box(Scene *scene, Rectangle box, Colour colour) {
    if (scene->status == ZM_OK && box.width > 0 && box.height > 0)
        scene->renderer->box(scene, box, colour);
}

void scene_dot(Scene *scene, double x, double y, double radius, Colour colour) {
    if (scene->status == ZM_OK)
        scene->renderer->dot(scene, x, y, radius, colour);
}

void scene_line(Scene *scene, Spot from, Spot to, double width, Colour colour) {
    if (scene->status == ZM_OK)
        scene->renderer->line(scene, from, to, width, colour);
}

double character_width(Font font) { return font.size * (font.bold ? 0.68 : 0.62); }

int scene_text(Scene *scene, int x, int baseline, Anchor anchor, Font font, const char *string,
               int room) {
    if (scene->status != ZM_OK || !*string)
        return 0;
    text_cut(&scene->label, 0);
    int characters = label_write(&scene->label, string, (int)(room / character_width(font)));
    scene->status = text_status(&scene->label);
    scene->renderer->text(scene, x, baseline, anchor, font, text_string(&scene->label));
    return (int)(characters * character_width(font));
}

Raster scene_new_raster(Scene *scene, int columns, int rows) {
    Colour *colours = NULL;
    if (scene->status == ZM_OK &&
        !(colours =
              memory_new(scene->out->context, (size_t)columns * (size_t)rows, sizeof *colours)))
        scene->status = ZM_LIMIT;
    return (Raster){colours, columns, rows};
}

void scene_raster(Scene *scene, Rectangle box, Raster raster) {
    if (scene->status == ZM_OK)
        scene->status = scene->renderer->raster(scene, box, &raster);
    memory_free(scene->out->context, raster.colours);
}
