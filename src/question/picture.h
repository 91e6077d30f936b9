/* What the verbs that draw share: the medium and the size of a picture. */
#pragma once

#include "charts/chart.h"
#include "question/question.h"

extern const Option option_title, option_size, option_width, option_font_size;
#define PICTURE_OPTIONS &option_title, &option_size, &option_width, &option_font_size

/* The kind of image that the name of the -o file tells, or else MEDIUM_TERMINAL. */
Medium picture_medium(const Question *question);

/* Sets the size and the use of colour, for a chart that has its medium. */
zm_status picture_choose_size(const Question *question, Chart *chart);
