/* A picture of solved positions. Its memory depends on its size, and not on their number.
 *
 * Fill in the request, call chart_begin, add the positions in any order, and call chart_write. */
#pragma once

#include "charts/map.h"
#include "charts/scatter.h"
#include "charts/scene.h"

typedef enum ChartKind {
    CHART_SCATTER,    /* values against x */
    CHART_MAP,        /* a colour at each x and y */
    CHART_FOLD,       /* a colour at each x, in rows of `wrap` */
    CHART_THERMOGRAPH /* it has no positions: see thermograph.h */
} ChartKind;

typedef enum Medium { MEDIUM_TERMINAL, MEDIUM_SVG, MEDIUM_PNG, MEDIUM_PDF } Medium;

/* In pixels, or for a terminal in characters. */
typedef struct Size {
    int width, height;
} Size;

Size least_size(Medium medium);
Size most_size(Medium medium);

/* A figure for a page, in points. Its height follows from what it shows. */
typedef struct Print {
    double width, font_size;
} Print;

/* Bounds on its width over its font's size. */
enum { LEAST_PRINT_EMS = 12, MOST_PRINT_EMS = 300 };

typedef struct Chart {
    /* The request. Its strings may be users' text, and must outlive the chart. */
    Context *context;
    ChartKind kind;
    Medium medium;
    Size size;   /* zeros let an image take the size that suits it */
    Print print; /* in place of a size; or zeros, for a screen */
    bool colour; /* on a terminal */
    const char *title, *remark, *x_name, *y_name;
    const char *value_name; /* NULL for a picture of the winners */
    SampleKind sample_kind;
    const char *players[2];     /* or NULL */
    Extent x, y;                /* within int64_t; y only for a map */
    int64_t wrap;               /* for a fold */
    uint64_t preperiod, period; /* proved of x, or zeros; may be set until chart_write */

    int exponent; /* of the values' common denominator. A settled chart holds their numerators. */
    Scatter scatter;
    Map map;
    Painter *painter;
} Chart;

static inline bool chart_is_for_print(const Chart *chart) { return chart->print.width > 0; }

/* Fails at once if the picture could not be made. Call chart_free whatever it returns. */
zm_status chart_begin(Chart *chart);
void chart_free(Chart *chart);

/* Where a position is counted, and how many more after it are counted there too. */
typedef struct Bin {
    size_t index;
    uint64_t more_along_x, more_along_y;
} Bin;

Bin chart_bin(const Chart *chart, int64_t x, int64_t y);
zm_status chart_add(Chart *chart, size_t bin, Sample sample, uint64_t count);

/* Adds the whole file's bytes, or the terminal's lines. */
zm_status chart_write(Chart *chart, Text *out);
