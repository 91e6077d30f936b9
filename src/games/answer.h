/* What is known about a solved position. */
#ifndef GAMES_ANSWER_H
#define GAMES_ANSWER_H

#include "base/wide.h"

#include <stdbool.h>

/* The first two also name the sides. */
typedef enum Winner { WINNER_FIRST, WINNER_SECOND, WINNER_DRAW } Winner;

/* In the order of a row's columns. */
typedef enum Field {
    FIELD_WINNER,
    FIELD_NAME,
    FIELD_NIM,
    FIELD_PLIES,
    FIELD_CAPTURE,
    FIELD_SCORE,
    FIELD_WINS,
    FIELD_COUNT
} Field;

typedef unsigned FieldSet;
#define FIELD_BIT(field) (1U << (field))

typedef enum Method { METHOD_SEARCH, METHOD_PERIOD, METHOD_CLOSED_FORM } Method;

typedef struct Answer {
    Winner winner; /* always known, and it settles the field `name` */
    Method method;
    FieldSet known; /* the numeric fields that have a value */
    Wide value[FIELD_COUNT];
} Answer;

static inline void answer_begin(Answer *answer, Winner winner, Method method) {
    answer->winner = winner;
    answer->method = method;
    answer->known = 0;
}

static inline void answer_set(Answer *answer, Field field, Wide value) {
    answer->known |= FIELD_BIT(field);
    answer->value[field] = value;
}

static inline bool answer_has(const Answer *answer, Field field) {
    return answer->known & FIELD_BIT(field);
}

static inline Winner other_side(Winner side) {
    return side == WINNER_FIRST ? WINNER_SECOND : WINNER_FIRST;
}

/* As the output spells them. */
const char *winner_name(Winner winner);
const char *field_name(Field field);
const char *method_name(Method method);

#endif
