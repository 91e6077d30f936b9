/* Cops and robber on any graph. docs/methods/cops.md states the rules of every variant. */
#pragma once

#include "base/text.h"
#include "graph/graph.h"

typedef struct CopsVariant {
    bool lazy, zombies, surround, active;
    uint32_t speed; /* the edges that the robber may cross in a move */
    uint32_t reach; /* the distance from which a cop captures */
} CopsVariant;

/* Reads words such as "lazy,speed=2". NULL and "classic" are the classic game. */
zm_status cops_variant_parse(Context *context, const char *text, CopsVariant *out);

/* Adds the one spelling of the variant that cops_variant_parse reads back. */
void cops_variant_write(Text *out, const CopsVariant *variant);

static inline bool cops_variant_is_classic(const CopsVariant *variant) {
    return !variant->lazy && !variant->zombies && !variant->surround && !variant->active &&
           variant->speed == 1 && variant->reach == 0;
}

/* What may stand in for a search of all positions, where it is sound. No number depends on it. */
typedef enum CopsShortcuts {
    COPS_NO_SHORTCUTS,
    COPS_REDUCTIONS,   /* corners, dominating sets and degrees: for --method search */
    COPS_ALL_SHORTCUTS /* and the closed form for trees */
} CopsShortcuts;

/* Serves one thread, and uses its context's threads for a large graph. It keeps its working
 * memory from graph to graph, so that a stream of small graphs allocates nothing. */
typedef struct CopsSolver CopsSolver;

zm_status cops_solver_new(Context *context, const CopsVariant *variant, CopsShortcuts shortcuts,
                          CopsSolver **out);
void cops_solver_free(CopsSolver *solver);

/* What to find beside the cop number. Each costs more. */
enum { COPS_WANT_CAPTURE = 1, COPS_WANT_THROTTLING = 2 };

typedef struct CopsNumbers {
    uint32_t cops;
    uint32_t capture;     /* with that many cops, if wanted */
    uint32_t throttling;  /* if wanted */
    uint32_t least, most; /* proved bounds on the cop number, set on ZM_LIMIT too */
} CopsNumbers;

/* All numbers of the graph with no vertex are 0. On ZM_LIMIT the message gives the cause, and ends
 * with the bounds in words. */
zm_status cops_number(CopsSolver *solver, const Graph *graph, unsigned wanted, CopsNumbers *out);

typedef struct CopsOutcome {
    bool cops_win;
    bool searched;    /* false if counting components and the closed form for trees sufficed */
    uint32_t capture; /* these two are found with the start */
    uint32_t placed;  /* the cops in the start; any others may stand anywhere */
} CopsOutcome;

/* Finds whether so many cops, at least one, win. If they do and `start` is not NULL, it gets the
 * vertices of a best start: as many as there are cops or vertices, at most. Unless `timed`, that is
 * only where it costs nothing more, and elsewhere `placed` is 0. On ZM_LIMIT the message ends with
 * the bounds on the cop number; or `cops_win` is set, and only the start is missing. */
zm_status cops_outcome(CopsSolver *solver, const Graph *graph, uint64_t cops, bool timed,
                       uint32_t *start, CopsOutcome *out);
