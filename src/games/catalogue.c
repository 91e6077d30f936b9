#include "games/catalogue.h"

#include "base/escape.h"
#include "base/nearest.h"

#include <stdio.h>

const Option option_misere = {.name = "misere", .help = "the player who cannot move wins"};

const GameFamily *const all_families[] = {&dot_family,  &catch_me_family, &heap_family,
                                          &cops_family, &rules_family,    NULL};

zm_status catalogue_list(Context *context, GameLister *visit, void *user) {
    for (const GameFamily *const *family = all_families; *family; family++)
        TRY((*family)->list(context, visit, user));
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
    for (const GameFamily *const *family = all_families; *family; family++) {
        /* Whatever its name, a game that comes with its rules is theirs. */
        if ((request->source || request->callbacks) && *family != &rules_family)
            continue;
        TRY((*family)->open(context, request, out));
        if (!*out)
            continue;
        (*out)->family = *family;
        (*out)->search = request->search;
        return ZM_OK;
    }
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

bool option_is_of_games(const Option *option) {
    for (const GameFamily *const *family = all_families; *family; family++)
        if (option_list_find((*family)->options, option->name) == option)
            return true;
    return false;
}

void game_close(Game *game) {
    if (game)
        game->ops->close(game);
}
