/* Solves the positions of a question into a chart. */
#ifndef ASK_PLOT_FILL_H
#define ASK_PLOT_FILL_H

#include "ask/question.h"
#include "plot/chart.h"

typedef struct Plotted {
    size_t x, y; /* parameters; the same one twice where there is one range */
    Field field;
} Plotted;

zm_status plot_fill(Question *question, Plotted plotted, Chart *chart);

#endif
