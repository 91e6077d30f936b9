/* What a picture is told about a position. */
#pragma once

#include "charts/ruler.h"

typedef enum Outcome { OUTCOME_FIRST, OUTCOME_SECOND, OUTCOME_DRAW, OUTCOME_COUNT } Outcome;

typedef struct Sample {
    Outcome outcome;
    bool has_value;
    Wide value;
} Sample;
