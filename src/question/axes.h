/* Ranges as the axes of a picture or of a pivoted table, and the field that is shown over them. */
#pragma once

#include "positions/ranges.h"

/* As m=n does, and an item of a list that has no range. */
static inline bool axis_follows_others(const Axis *axis) {
    return axis->interval_count == 1 && interval_is_one_value(axis->intervals);
}

/* Its parameter's name, or for an item of a list such as `heaps[2]`. */
typedef struct AxisName {
    char text[128];
} AxisName;
AxisName axis_name(const Ranges *ranges, const Axis *axis);

/* The first number that a table of the game would have, or else the winner. */
Field leading_field(const Game *game);
