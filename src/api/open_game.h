/* The inside of a zm_game. */
#pragma once

#include "api/solver_handle.h"

struct zm_game {
    zm_solver *solver;
    size_t holders; /* the host, each open match, and a running question; zm_game_close drops one */
    GameCache *cache;
    Text declarations;      /* of the parameters, with a NUL after each */
    zm_callbacks callbacks; /* if the host supplies the rules, with strings of the game's own */
};
