/* The expression of the verb value: its value, and the terms of its outermost sum. */
#pragma once

#include "forms/notation.h"
#include "question/question.h"

/* A term such as domineering(rows=3, columns=4). */
typedef struct GameTerm {
    Game *game;
    Ranges ranges;
    Text words; /* the game's name and its assignments, which those two refer to */
    struct GameTerm *earlier;
} GameTerm;

typedef struct Term {
    Summand summand;
    GameTerm *position; /* or NULL, if it is only a value */
} Term;

/* It starts as zeros and a question. */
typedef struct Sum {
    Question *question;
    Text source;
    Forms *forms;
    Form value;
    Term *terms;
    size_t count, room;
    GameTerm *latest;
} Sum;

/* Reads the question's operands, as one expression. Free the sum whatever the status. */
zm_status sum_read(Sum *sum);
void sum_free(Sum *sum);

/* Visits the moves by which a player wins as the first to move, with the index of their term. A
 * position's moves have their own names, and a value's are named after what they leave of it. */
typedef zm_status WinVisitor(void *user, size_t term, const char *move, bool is_named);
zm_status sum_winning_moves(Sum *sum, Player player, size_t most, WinVisitor *visit, void *user);
