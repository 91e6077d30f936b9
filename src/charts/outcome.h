/* What a picture is told about a position. */
#pragma once

#include "charts/ruler.h"

typedef enum Outcome { OUTCOME_FIRST, OUTCOME_SECOND, OUTCOME_DRAW, OUTCOME_COUNT } Outcome;

/* The outcome classes of a partisan game, from the best for Right to the best for Left. */
#define CLASS_LETTERS "RPNL"
enum { CLASS_COUNT = sizeof CLASS_LETTERS - 1 };

/* A sample's value is an integer, a Dyadic, or the place of a letter in CLASS_LETTERS. */
typedef enum SampleKind { SAMPLE_INTEGER, SAMPLE_DYADIC, SAMPLE_CLASS } SampleKind;

typedef struct Sample {
    Outcome outcome;
    bool has_value;
    Wide value;
} Sample;
