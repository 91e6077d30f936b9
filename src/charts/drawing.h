/* A chart laid out as an image. */
#pragma once

#include "charts/chart.h"

void draw_scatter(const Chart *chart, Scene *scene);
void draw_map(const Chart *chart, Scene *scene);

/* How many pixels the positions get, if the labels on the left are so wide. */
Size drawing_area(const Chart *chart, int label_characters);

/* For all kinds: what surrounds the positions. */

enum { TICKS_APART = 34, LABELS_APART = 36 }; /* on the vertical axis, and on the horizontal one */
extern const Font LABEL_FONT, NOTE_FONT;

Ticks horizontal_ticks(const Ruler *ruler, int apart);

/* Begins the scene and returns the box for the positions. Unless the chart has a size, the box has
 * the size `wanted`. Labels on the left are `label_characters` wide. */
Rectangle frame_place(const Chart *chart, Scene *scene, Size wanted, int label_characters);

/* Adds the title, the axes, the legend, and a note on how positions were binned. */
void frame_draw(const Chart *chart, Scene *scene, Rectangle area, const Ticks *horizontal,
                const Ticks *vertical, const char *binning);
