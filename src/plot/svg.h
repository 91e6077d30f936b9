#ifndef PLOT_SVG_H
#define PLOT_SVG_H

#include "plot/scene.h"

/* Adds the scene as an SVG file, in which text is text. `title` may be any string. */
zm_status svg_write(const Scene *scene, const char *title, Text *out);

#endif
