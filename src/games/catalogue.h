/* Every game, by its name. */
#pragma once

#include "games/game.h"

extern const GameFamily dot_family, catch_me_family, heap_family, cops_family, rules_family;

/* It ends in NULL. */
extern const GameFamily *const all_families[];

/* Whether some family declares the option. */
bool option_is_of_games(const Option *option);

/* An unknown name is ZM_BAD_INPUT, with the nearest name in the message. */
zm_status game_open(Context *context, const GameRequest *request, Game **out);
void game_close(Game *game);

zm_status catalogue_list(GameLister *visit, void *user);

/* See GameOps.copy. Close `*out` whatever the status. */
zm_status game_copy(Game *game, Context *context, Game **out);
