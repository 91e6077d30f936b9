#include "charts/scene.h"

#include "base/memory.h"
#include "charts/label.h"

#include <math.h>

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

static double em_of(Font font) { return font.size * (font.bold ? 1.13 : 1); }

int text_width(Font font, const char *string) { return (int)ceil(label_ems(string) * em_of(font)); }

int scene_paragraph(Scene *scene, Paragraph place, Font font, const char *string) {
    int baseline = place.above;
    for (int line = 1; *string && line <= place.lines; line++) {
        bool draws = scene && scene->status == ZM_OK;
        baseline += place.apart;
        if (draws)
            text_cut(&scene->label, 0);
        string = label_write_line(draws ? &scene->label : NULL, string, place.room / em_of(font),
                                  line == place.lines);
        if (!draws)
            continue;
        scene->status = text_status(&scene->label);
        scene->renderer->text(scene, place.x, baseline, ANCHOR_START, font,
                              text_string(&scene->label));
    }
    return baseline;
}

bool raster_starts_run(const Raster *raster, size_t cell) {
    const Colour *colour = &raster->colours[cell];
    return *colour != CLEAR && (cell % (size_t)raster->columns == 0 || *colour != colour[-1]);
}

bool raster_is_simple(const Raster *raster) {
    enum { MOST_RUNS = 20000 };
    size_t cells = (size_t)raster->columns * (size_t)raster->rows, runs = 0;
    for (size_t cell = 0; cell < cells && runs <= MOST_RUNS; cell++)
        runs += raster_starts_run(raster, cell);
    return runs <= MOST_RUNS;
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
