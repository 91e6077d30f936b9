/* Keeps a question from writing over a file that it uses for something else, or any file at
 * all if the solver is confined. */
#pragma once

#include "question/question.h"

zm_status refuse_overwriting(const Question *question);
