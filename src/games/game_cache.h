/* A game that stays open between questions, so that each finds the memo of those before it.
 *
 * Options such as --misere change the game, so the cache keeps a Game for each way in which it was
 * opened. A question or a match borrows one, and has it to itself until it gives it back. */
#pragma once

#include "games/game.h"

typedef struct GameCache GameCache;

/* Opens the request's game with no options, and copies what it needs to open it again: a rules
 * file is read only now. */
zm_status game_cache_open(Context *context, const GameRequest *request, GameCache **out);

/* Nothing may be on loan. */
void game_cache_close(GameCache *cache);

const char *game_cache_name(const GameCache *cache);

/* Lends the game as the request's options have it. The request's name and rules are not read. */
zm_status game_cache_borrow(GameCache *cache, const GameRequest *request, Game **out);

/* Takes a game back. Unless `keep`, all games that are not on loan are closed, with their memos. */
void game_cache_return(GameCache *cache, Game *game, bool keep);
