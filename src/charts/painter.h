/* Paints a scene into a PNG file with Cairo. Loading Cairo takes longer than most questions do, so
 * it is loaded only here. It then stays in the process, with its cache of fonts. */
#ifndef CHARTS_PAINTER_H
#define CHARTS_PAINTER_H

#include "charts/scene.h"

typedef struct Painter Painter;

/* ZM_LIMIT if Cairo is not installed. */
zm_status painter_open(Context *context, Painter **out);
void painter_close(Painter *painter);

/* Adds the file's bytes. */
zm_status painter_write(const Painter *painter, const Scene *scene, Text *out);

#endif
