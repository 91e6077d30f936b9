/* What a chart says about itself, in every medium. */
#pragma once

#include "charts/chart.h"

/* Without a value, a scatter has a lane for each outcome. */
static inline int outcome_lane(Outcome outcome) {
    return outcome == OUTCOME_SECOND ? 0 : outcome == OUTCOME_FIRST ? 1 : 2;
}

/* The vertical axis. It runs upwards, but a fold reads downwards, as text does. */
Ruler vertical_ruler(const Chart *chart, double top, double height);

/* Its ticks, and one more at `gaps_at` for a scatter's positions that have no value. */
void vertical_ticks(const Chart *chart, const Ruler *ruler, double apart, double gaps_at,
                    Ticks *out);

/* A map's cell, with rows counted from the top. */
static inline Shade shade_from_top(const Chart *chart, int column, int line) {
    return map_shade(&chart->map, column,
                     chart->kind == CHART_FOLD ? line : chart->map.y.cells - 1 - line);
}

/* A value of a settled chart, exactly. */
FractionText value_label(const Chart *chart, Wide value);

/* The width of the widest value, if each cell is one position and could show its value; or 0. */
int cell_digits(const Chart *chart);

enum { CAPTION_ROOM = 400 };

/* Not yet safe to show: see label.h. */
typedef struct Caption {
    char text[CAPTION_ROOM];
} Caption;

Caption horizontal_caption(const Chart *chart);
const char *vertical_name(const Chart *chart);

/* The lines under the title: the request's remark with the period, and how positions were binned.
 * Either may be empty. */
Caption remark_caption(const Chart *chart);
Caption binning_caption(const Chart *chart);

typedef struct Key {
    Shade shade;
    Caption caption;
} Key;

/* The legend, but for a ramp of values. It has only what the picture has. */
typedef struct Legend {
    Key keys[CLASS_COUNT + 2];
    int count;
} Legend;

void legend_of(const Chart *chart, Legend *out);

/* Whether a fold has positions on both sides of the end of the preperiod. */
static inline bool fold_has_border(const Chart *chart) {
    return chart->kind == CHART_FOLD && chart->period && chart->preperiod > chart->x.low &&
           chart->preperiod <= chart->x.high;
}

/* The first whole period in the range, if there is one. */
bool first_period(const Chart *chart, Extent *out);
