/* The PNG format. An SVG may hold one, and is written without Cairo. */
#ifndef CHARTS_PNG_H
#define CHARTS_PNG_H

#include "charts/scene.h"

/* Adds a file's bytes, with `across` by `down` pixels for each colour. If `transparent`, CLEAR
 * shows what is behind; otherwise the byte above each colour is ignored. */
zm_status png_write(const Raster *raster, int across, int down, bool transparent, Text *out);

#endif
