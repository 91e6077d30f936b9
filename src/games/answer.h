/* What is known about a solved position. */
#pragma once

#include "base/value.h"

#include <assert.h>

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
    FIELD_VALUE,
    FIELD_OUTCOME,
    FIELD_LEFT_STOP,
    FIELD_RIGHT_STOP,
    FIELD_MEAN,
    FIELD_TEMPERATURE,
    FIELD_ATOMIC_WEIGHT,
    FIELD_BIRTHDAY,
    FIELD_MISERE_NIM,
    FIELD_GENUS,
    FIELD_COUNT
} Field;

/* The one table of fields, from which come a row's names, its types and its explanations. */
typedef struct FieldFacts {
    const char *name;
    ValueKind kind;      /* VALUE_DIGITS allows VALUE_INTEGER too */
    const char *subject; /* of a picture of it */
    const char *meaning; /* for people; NULL where an answer's headline tells it */
} FieldFacts;
extern const FieldFacts field_table[FIELD_COUNT];

typedef unsigned FieldSet;
#define FIELD_BIT(field) (1U << (field))

/* Those that follow from a canonical form. */
#define VALUE_FIELDS (FIELD_BIT(FIELD_BIRTHDAY + 1) - FIELD_BIT(FIELD_VALUE))

#define MISERE_FIELDS (FIELD_BIT(FIELD_MISERE_NIM) | FIELD_BIT(FIELD_GENUS))

/* Those whose text may be vast. An answer for people keeps only so much of it, and then "...". */
#define VAST_FIELDS (FIELD_BIT(FIELD_VALUE) | FIELD_BIT(FIELD_ATOMIC_WEIGHT))
enum { LONGEST_KEPT_FORM = 1 << 20 };

/* Those that a row has only if they are asked for by name. */
#define NAMED_FIELDS (FIELD_BIT(FIELD_COUNT) - FIELD_BIT(FIELD_VALUE))

typedef enum Method { METHOD_SEARCH, METHOD_PERIOD, METHOD_CLOSED_FORM } Method;

typedef struct Answer {
    Winner winner; /* always known, and it settles the field `name` */
    Method method;
    FieldSet known;           /* the other fields that have a value */
    Value value[FIELD_COUNT]; /* any text is the game's, and lasts until its next answer */
} Answer;

static inline void answer_begin(Answer *answer, Winner winner, Method method) {
    answer->winner = winner;
    answer->method = method;
    answer->known = 0;
}

static inline void answer_set_value(Answer *answer, Field field, Value value) {
    answer->known |= FIELD_BIT(field);
    answer->value[field] = value;
}

static inline void answer_set(Answer *answer, Field field, Wide number) {
    answer_set_value(answer, field, value_integer(number));
}

static inline bool answer_has(const Answer *answer, Field field) {
    return answer->known & FIELD_BIT(field);
}

static inline Wide answer_integer(const Answer *answer, Field field) {
    assert(answer_has(answer, field) && answer->value[field].kind == VALUE_INTEGER);
    return answer->value[field].number;
}

static inline Winner other_side(Winner side) {
    return side == WINNER_FIRST ? WINNER_SECOND : WINNER_FIRST;
}

/* As the output spells them. */
const char *winner_name(Winner winner);
const char *method_name(Method method);
static inline const char *field_name(Field field) { return field_table[field].name; }
