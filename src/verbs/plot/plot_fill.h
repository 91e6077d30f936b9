/* Solves the positions of a question into a chart. */
#ifndef VERBS_PLOT_PLOT_FILL_H
#define VERBS_PLOT_PLOT_FILL_H

#include "charts/chart.h"
#include "question/question.h"

typedef struct Plotted {
    size_t x, y; /* parameters; the same one twice where there is one range */
    Field field;
} Plotted;

zm_status plot_fill(Question *question, Plotted plotted, Chart *chart);

#endif
