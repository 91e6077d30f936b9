/* What the files of the game `cops` share. */
#pragma once

#include "engines/cops/cops_strategy.h"
#include "games/game.h"

/* A solved position, with what playing it takes. It outlives its matches. */
typedef struct Pursuit {
    Context *context;
    const Graph *graph;
    CopsStrategy *strategy;
    uint32_t capture; /* or COPS_NEVER */
    uint32_t *start;  /* a vertex for each cop; a best start if they win */
} Pursuit;

/* Solves the position, and sets up the game's one pursuit for it. */
zm_status cops_pursuit(Game *base, const Value *values, const Pursuit **out);

extern const MatchOps cops_match;

/* Refuses a certificate that could not be checked. */
zm_status cops_can_certify(Context *context, const Graph *graph, uint64_t cops, bool cops_win);
zm_status cops_certify(const Pursuit *pursuit, SafeFile *file);

/* Adds the vertices' labels, each as one word that is safe on a terminal: a byte that would break
 * the word is written %XX. */
void cops_write_vertices(Text *out, const Graph *graph, const uint32_t *vertices, size_t count);

typedef enum VerticesRead { VERTICES_READ, VERTICES_MISCOUNTED, VERTICES_UNKNOWN } VerticesRead;

/* Reads `count` such words, between blanks or commas. If it cannot, the context's message says
 * why. */
zm_status cops_read_vertices(Context *context, const Graph *graph, const char *text, size_t count,
                             uint32_t *vertices, VerticesRead *out);

/* Adds lines that tell where the pieces stand, and what is next to them. `cops` is NULL, and
 * `robber` COPS_NEVER, until they are placed. */
void cops_draw(Text *out, const Pursuit *pursuit, const uint32_t *cops, uint32_t robber);
