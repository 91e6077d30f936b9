/* The positions that --where picks from the ranges, and the field that --field names. */
#pragma once

#include "question/question.h"
#include "question/row.h"

typedef struct Selection {
    Question *question;
    Field field;               /* the winner, unless --field names another */
    FieldSet wanted;           /* of each answer; a verb may add to it */
    Row row;                   /* all that an expression may name */
    Expr *where;               /* or NULL */
    FieldSet where_fields;     /* those that it names */
    uint64_t parameters_named; /* a bit for each that some expression names */
} Selection;

/* Reads the ranges, or with --cases the values that are not in the test, and --field and --where
 * into a zeroed struct. */
zm_status selection_begin(Selection *selection, Question *question);

/* Compiles an expression over a row, for the question to own. Adds its fields to `*named`. */
zm_status question_compile(Question *question, const Row *row, const char *place,
                           const char *source, Expr **out, FieldSet *named);

/* The same for an option such as "--sum", or gives NULL without it. Its fields are then wanted. */
zm_status selection_compile(Selection *selection, const char *option, Expr **out, FieldSet *named);

/* Tells whether a solved position passes a --where that names fields. */
static inline zm_status selection_judges(Selection *selection, const Value *values,
                                         const Answer *answer, bool *picked) {
    *picked = true;
    if (!selection->where_fields)
        return ZM_OK;
    row_fill(&selection->row, values, answer);
    return expr_truth(selection->where, selection->row.cells, picked);
}

/* Solves the position, unless --where passes it over. */
static inline zm_status selection_solve(Selection *selection, const Value *values, Answer *answer,
                                        bool *picked) {
    Game *game = selection->question->game;
    *picked = true;
    if (!selection->where_fields) {
        if (selection->where)
            TRY(expr_truth(selection->where, values, picked));
        return *picked ? game->ops->solve(game, values, selection->wanted, answer) : ZM_OK;
    }
    TRY(game->ops->solve(game, values, selection->wanted, answer));
    return selection_judges(selection, values, answer, picked);
}

/* Tells the same, and solves the position only if --where needs that. */
static inline zm_status selection_picks(Selection *selection, const Value *values, bool *picked) {
    Answer answer;
    *picked = true;
    if (selection->where_fields)
        return selection_solve(selection, values, &answer, picked);
    return selection->where ? expr_truth(selection->where, values, picked) : ZM_OK;
}

/* Adds the game, the ranges and the options that choose them, as suggest.h does. A range that
 * ends in a number ends `growth` times later. */
void suggest_selection(Text *out, const Question *question, int64_t growth);

/* Refuses a --where that picked nothing. */
zm_status refuse_no_positions(const Question *question);
