/* A chart laid out as an image. */
#pragma once

#include "charts/chart.h"

/* Loads what the chart's medium needs, and makes a scene in that medium. End it whatever its
 * status. */
zm_status drawing_open(Chart *chart);
Scene drawing_scene(const Chart *chart, Text *out);

void draw_scatter(const Chart *chart, Scene *scene);
void draw_map(const Chart *chart, Scene *scene);

/* How many pixels the positions get, if the labels on the left are so wide. */
Size drawing_area(const Chart *chart, int label_characters);

/* Print is finer than the pixels of its layout: each has this many dots on a side. */
int dots_per_pixel(const Chart *chart);
Size drawing_dots(const Chart *chart, int label_characters);

/* For all kinds: what surrounds the positions. */

extern const Font LABEL_FONT, NOTE_FONT;

int ticks_apart(const Chart *chart); /* on the vertical axis */
Ticks horizontal_ticks(const Chart *chart, const Ruler *ruler);

/* Begins the scene and returns the box for the positions. Unless the chart has a size, the box has
 * the size `wanted`. Labels on the left are `label_characters` wide. `binning` is a note on how
 * positions were binned, and frame_draw must get the same. */
Rectangle frame_place(const Chart *chart, Scene *scene, Size wanted, int label_characters,
                      const char *binning);

/* Adds the title, the axes and the legend. */
void frame_draw(const Chart *chart, Scene *scene, Rectangle area, const Ticks *horizontal,
                const Ticks *vertical, const char *binning);
