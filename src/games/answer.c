#include "games/answer.h"

const char *winner_name(Winner winner) {
    static const char *const names[] = {"first", "second", "draw"};
    return names[winner];
}

const char *field_name(Field field) {
    static const char *const names[FIELD_COUNT] = {"winner",  "name",  "nim", "plies",
                                                   "capture", "score", "wins"};
    return names[field];
}

const char *method_name(Method method) {
    static const char *const names[] = {"search", "period", "closed-form"};
    return names[method];
}
