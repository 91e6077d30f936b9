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
    [FIELD_WINS] = {"wins", VALUE_INTEGER, "winning moves", "first moves that win"},
    [FIELD_VALUE] = {"value", VALUE_GAME, "values", "the canonical form, with player 1 as Left"},
    [FIELD_OUTCOME] = {"outcome", VALUE_TEXT, "outcomes",
                       "who wins: Left, Right, the Next player or the Previous one"},
    [FIELD_LEFT_STOP] = {"left_stop", VALUE_FRACTION, "left stops",
                         "the number that best play reaches if Left starts"},
    [FIELD_RIGHT_STOP] = {"right_stop", VALUE_FRACTION, "right stops",
                          "the number that best play reaches if Right starts"},
    [FIELD_MEAN] = {"mean", VALUE_FRACTION, "means", "what one of many copies is worth"},
    [FIELD_TEMPERATURE] = {"temperature", VALUE_FRACTION, "temperatures", "how urgent a move is"},
    [FIELD_ATOMIC_WEIGHT] = {"atomic_weight", VALUE_GAME, "atomic weights",
                             "about how many ups it is worth"},
    [FIELD_BIRTHDAY] = {"birthday", VALUE_INTEGER, "birthdays", "the depth of the canonical form"},
    [FIELD_MISERE_NIM] = {"misere_nim", VALUE_INTEGER, "misère nim values",
                          "the nim heap beside which it is lost in misère play"},
    [FIELD_GENUS] = {"genus", VALUE_TEXT, "genera", "the genus, as in Winning Ways"}};

const char *winner_name(Winner winner) {
    static const char *const names[] = {"first", "second", "draw"};
    return names[winner];
}

const char *method_name(Method method) {
    static const char *const names[] = {"search", "period", "closed-form"};
    return names[method];
}
