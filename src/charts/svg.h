#ifndef CHARTS_SVG_H
#define CHARTS_SVG_H

#include "charts/scene.h"

/* Adds the scene as an SVG file, in which text is text. `title` may be any string. */
zm_status svg_write(const Scene *scene, const char *title, Text *out);

#endif
