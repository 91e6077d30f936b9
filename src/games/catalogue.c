#include "games/catalogue.h"

#include "base/escape.h"
#include "base/nearest.h"

#include <stdio.h>

static const GameFamily *const families[] = {&dot_family, &catch_me_family, &heap_family,
                                             &cops_family, &rules_family};

zm_status catalogue_list(Context *context, GameLister *visit, void *user) {
    for (size_t i = 0; i < COUNT_OF(families); i++)
        TRY(families[i]->list(context, visit, user));
    return ZM_OK;
}

typedef struct Suggestion {
    Nearest nearest;
    char name[64];
} Suggestion;

static zm_status consider(void *user, const char *name, const char *summary) {
    (void)summary;
    Suggestion *suggestion = user;
    nearest_offer(&suggestion->nearest, name);
    if (suggestion->nearest.name == name) {
        snprintf(suggestion->name, sizeof suggestion->name, "%s", name);
        suggestion->nearest.name = suggestion->name;
    }
    return ZM_OK;
}

zm_status game_open(Context *context, const GameRequest *request, Game **out) {
    *out = NULL;
    for (size_t i = 0; i < COUNT_OF(families) && !*out; i++)
        TRY(families[i]->open(context, request, out));
    if (*out)
        return ZM_OK;
    Suggestion suggestion = {.nearest = nearest_to(request->name)};
    TRY(catalogue_list(context, consider, &suggestion));
    Excerpt name = excerpt(request->name, strlen(request->name));
    if (suggestion.nearest.name)
        return fail_input(context, "there is no game '%s': did you mean %s?", name.text,
                          suggestion.name);
    return fail_input(context,
                      "there is no game '%s': zermelo games lists them, and a rules file's name "
                      "ends in .lua or .c",
                      name.text);
}

void game_close(Game *game) {
    if (game)
        game->ops->close(game);
}
