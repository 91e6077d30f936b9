/* What `check` and `guess` are about: one field, at the positions that --where picks. */
#ifndef QUESTION_SELECTION_H
#define QUESTION_SELECTION_H

#include "question/question.h"
#include "question/row.h"

typedef struct Subject {
    Question *question;
    Field field;
    FieldSet wanted;
    Row row; /* all that an expression may name */
    Expr *where;
    bool where_needs_answer;
} Subject;

/* Reads the ranges, --field and --where into a zeroed struct, to be freed whatever the result. */
zm_status subject_begin(Subject *subject, Question *question);
void subject_free(Subject *subject);

/* Solves the position, unless --where passes it over. */
static inline zm_status subject_solve(Subject *subject, const Value *values, Answer *answer,
                                      bool *picked) {
    Game *game = subject->question->game;
    *picked = true;
    if (subject->where && !subject->where_needs_answer)
        TRY(expr_truth(subject->where, values, picked));
    if (*picked)
        TRY(game->ops->solve(game, values, subject->wanted, answer));
    if (!subject->where_needs_answer)
        return ZM_OK;
    row_fill(&subject->row, values, answer);
    return expr_truth(subject->where, subject->row.cells, picked);
}

/* Adds the game, the ranges and the options that choose them, as command.h does. A range that
 * ends in a number ends `growth` times later. */
void write_subject(Text *out, const Question *question, int64_t growth);

/* Refuses a --where that picked nothing. */
zm_status refuse_no_positions(Context *context);

#endif
