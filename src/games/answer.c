#include "games/answer.h"

const FieldFacts field_table[FIELD_COUNT] = {
    [FIELD_WINNER] = {"winner", VALUE_TEXT, "who wins", NULL},
    [FIELD_NAME] = {"name", VALUE_TEXT, "who wins", NULL},
    [FIELD_NIM] = {"nim", VALUE_INTEGER, "nim values", "the nim value"},
    [FIELD_PLIES] = {"plies", VALUE_INTEGER, "plies to the end",
                     "moves by both sides, under best play"},
    [FIELD_CAPTURE] = {"capture", VALUE_INTEGER, "capture times",
                       "the chaser's moves, under best play"},
    [FIELD_SCORE] = {"score", VALUE_INTEGER, "scores",
                     "the first player's points minus the second's"},
    [FIELD_WINS] = {"wins", VALUE_INTEGER, "winning moves", "first moves that win"}};

const char *winner_name(Winner winner) {
    static const char *const names[] = {"first", "second", "draw"};
    return names[winner];
}

const char *method_name(Method method) {
    static const char *const names[] = {"search", "period", "closed-form"};
    return names[method];
}
