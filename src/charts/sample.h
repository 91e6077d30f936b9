/* What a picture is told about a position. */
#ifndef CHARTS_SAMPLE_H
#define CHARTS_SAMPLE_H

#include "charts/axis.h"

typedef enum Outcome { OUTCOME_FIRST, OUTCOME_SECOND, OUTCOME_DRAW, OUTCOME_COUNT } Outcome;

typedef struct Sample {
    Outcome outcome;
    bool has_value;
    Wide value;
} Sample;

#endif
