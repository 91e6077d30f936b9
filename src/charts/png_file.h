/* PNG files, through libpng, which is loaded only to write one. Cairo's own writer would need all
 * of Cairo for the PNG in an SVG, and its filters make a chart up to twice as large. */
#pragma once

#include "charts/scene.h"

/* It may overwrite the error. */
bool png_file_is_possible(Context *context);

/* Adds a file's bytes, with `across` by `down` pixels for each colour. If `transparent`, CLEAR
 * shows what is behind; otherwise the byte above each colour is ignored. */
zm_status png_file_write(const Raster *raster, int across, int down, bool transparent, Text *out);
