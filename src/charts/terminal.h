/* A chart in lines of UTF-8, with colours from the palette of 256 if the chart allows them. */
#pragma once

#include "charts/chart.h"

zm_status terminal_scatter(const Chart *chart, Text *out);
zm_status terminal_map(const Chart *chart, Text *out);

/* How many cells fit in a map whose labels on the left are so wide. */
Size terminal_map_cells(const Chart *chart, int label_characters);

/* For all kinds: what surrounds the positions. */

enum { FRAME_LINES = 8 }; /* at most, with one for the next prompt */

typedef struct Screen {
    const Chart *chart;
    Text *out;
    int margin;        /* the width of the labels on the left */
    Colour ink, paper; /* those in force; CLEAR for the terminal's own */
} Screen;

Screen screen_begin(const Chart *chart, int margin, Text *out);

/* The colour of a point. A draw takes the terminal's own, which shows on any background. */
Colour screen_ink(Outcome outcome);

/* Starts a line of positions, with the label of a tick that lies on it. */
void screen_start_line(Screen *screen, const Ticks *ticks, int line);
void screen_put(Screen *screen, const char *glyph, Colour ink, Colour paper);
void screen_end_line(Screen *screen);

/* Adds the horizontal axis, under positions that are `ruler->length` characters wide. */
void screen_axis(Screen *screen, const Ruler *ruler);
void screen_ticked_axis(Screen *screen, const Ticks *ticks, int columns);

/* Adds the legend's keys, as the function shows them, to a line that has `used` characters. */
typedef void KeyWriter(Screen *screen, const Shade *shade);
void screen_legend(Screen *screen, KeyWriter *write, int used);
