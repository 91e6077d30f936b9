/* The cops in one component. Neither side can leave a component, so each is a game of its own. */
#pragma once

#include "engines/cops/cops_board.h"
#include "engines/cops/cops_kernel.h"
#include "engines/cops/cops_solver.h"

struct CopsSolver {
    Context *context;
    CopsVariant variant;
    CopsShortcuts shortcuts;
    CopsTiny *tiny; /* or NULL where its shortcuts are off */
    bool searched;  /* whether any answer since this was cleared took a search */
    Arena arena;
};

/* One component's share of the cops, and what is known about it. */
typedef struct Share {
    uint32_t cops;    /* until they win, the fewest that still might */
    uint32_t capture; /* or COPS_NEVER if it was not asked for, and would have cost more */
    bool wins;
} Share;

/* The game on one component. `start` has room for a cop on each vertex, and is set with `capture`.
 */
typedef struct Subgame {
    CopsSolver *solver;
    CopsBoard board;
    Share *share;
    uint32_t *start;
} Subgame;

/* Adds cops to the share until it wins, or has over `most`. With `timed` it finds the capture. */
zm_status subgame_find_win(const Subgame *subgame, uint32_t most, bool timed);

/* Gives a winning share this many cops, and finds its capture time. */
zm_status subgame_resize(const Subgame *subgame, uint32_t cops);

/* The next number of cops that may be faster, for a winning share whose capture is not 0. */
zm_status subgame_next_size(const Subgame *subgame, uint32_t *out);

/* False only if this many cops cannot catch the robber within `moves`. */
zm_status subgame_may_catch(const Subgame *subgame, uint32_t cops, uint32_t moves, bool *out);

/* Whether a search with this many cops costs little. */
bool subgame_is_cheap(const Subgame *subgame, uint32_t cops);

/* Whether only a cop on his vertex catches the robber. Then a dominating set needs one move, and
 * capture at once needs a cop on every vertex. */
static inline bool catches_by_touch(const CopsVariant *variant) {
    return !variant->surround && !variant->reach;
}
