/* The cops in one component. Neither side can leave a component, so each is a game of its own. */
#ifndef ENGINES_COPS_COPS_SUBGAME_H
#define ENGINES_COPS_COPS_SUBGAME_H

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

/* One component's squad, and what is known about it. */
typedef struct Squad {
    uint32_t cops;    /* until they win, the fewest that still might */
    uint32_t capture; /* or COPS_NEVER if it was not asked for, and would have cost more */
    bool wins;
} Squad;

/* A squad at work. `start` has room for a cop on each vertex, and is set with `capture`. */
typedef struct Beat {
    CopsSolver *solver;
    CopsBoard board;
    Squad *squad;
    uint32_t *start;
} Beat;

/* Raises the squad until it wins, or has over `most` cops. With `timed` it finds the capture. */
zm_status squad_raise(const Beat *beat, uint32_t most, bool timed);

/* Makes a winning squad this large, and finds its capture. */
zm_status squad_resize(const Beat *beat, uint32_t cops);

/* The next size that may be faster, for a winning squad whose capture is not 0. */
zm_status squad_next_size(const Beat *beat, uint32_t *out);

/* False only if this many cops cannot catch the robber within `moves`. */
zm_status squad_may_catch(const Beat *beat, uint32_t cops, uint32_t moves, bool *out);

/* Whether the size costs little to try. */
bool squad_is_cheap(const Beat *beat, uint32_t cops);

/* Whether only a cop on his vertex catches the robber. Then a dominating set needs one move, and
 * capture at once needs a cop on every vertex. */
static inline bool catches_by_touch(const CopsVariant *variant) {
    return !variant->surround && !variant->reach;
}

#endif
