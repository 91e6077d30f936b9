/* What a picture is told about a position. */
#ifndef PLOT_SAMPLE_H
#define PLOT_SAMPLE_H

#include "plot/axis.h"

typedef enum Outcome { OUTCOME_FIRST, OUTCOME_SECOND, OUTCOME_DRAW, OUTCOME_COUNT } Outcome;

typedef struct Sample {
    Outcome outcome;
    bool has_value;
    Wide value;
} Sample;

#endif
