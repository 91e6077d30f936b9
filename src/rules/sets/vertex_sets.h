/* Sets of the vertices of a rules file's graph. Here a set is `words` words:
 *
 *     bit v % 64 of word v / 64  <=>  the set has the vertex that rules call v + 1
 *
 * Rules see the one word of a small graph as an integer. In a larger graph they see 0 for the empty
 * set, and any other as a string: SET_MARK, and then the bytes of the words, lowest first, up to
 * the last that is not 0. Certificates store such strings. */
#pragma once

#include "graph/packed.h"

enum { SET_MARK = 0xff, MOST_SETS = 8 /* in a position that is split, or keyed by its subgraph */ };

/* Starts as zero bytes and a context. */
typedef struct SetGraph {
    Context *context;
    Graph graph;         /* a view */
    const Graph *joined; /* the same with each arc as an edge, which is what holds a component */
    Graph undirected;    /* if those differ */
    uint64_t serial;     /* how many graphs it has taken */
    size_t words;
    uint64_t small_all; /* the set of all vertices, if it is one word */
    uint32_t *queue;    /* has room for them all */
    size_t queue_room;
} SetGraph;

/* Takes another graph, whose value must outlast its use. */
zm_status set_graph_take(SetGraph *self, const Value *value);
void set_graph_free(SetGraph *self);

static inline bool set_graph_is_small(const SetGraph *self) {
    return self->graph.order <= SMALL_ORDER;
}

static inline bool set_has(const uint64_t *set, uint32_t v) { return set[v / 64] >> v % 64 & 1; }
static inline void set_add(uint64_t *set, uint32_t v) { set[v / 64] |= UINT64_C(1) << v % 64; }

/* The least vertex from `v` on, or the graph's order if there is none. */
uint32_t set_next(const SetGraph *self, const uint64_t *set, uint32_t v);

/* Drops the bits that stand for no vertex, and tells whether there were any. */
bool set_trim(const SetGraph *self, uint64_t *set);

/* Reads what rules give as a set: a string, or else if that is NULL an integer. Bits that stand for
 * no vertex stay, as those of ~0 do. Returns false if it is no set of this graph. */
bool set_read(const SetGraph *self, const char *string, size_t length, int64_t integer,
              uint64_t *out);

/* The length of a large set's string, which starts one byte before its words; or 0 if it is empty.
 */
size_t set_string_length(const SetGraph *self, const uint64_t *set);

/* Writes a set for people, by its vertices' labels: {1,2,70}. */
void set_write(const SetGraph *self, const uint64_t *set, Text *out);

/* Takes the component of `first` out of a set, and puts its vertices in the queue, nearest first.
 * Returns their number. */
uint32_t set_take_component(const SetGraph *self, uint64_t *set, uint32_t first);

/* The component of the least vertex of a small graph's set. */
static inline uint64_t small_component(const SetGraph *self, uint64_t set) {
    const uint64_t *rows = self->joined->row;
    uint64_t found = set & (0 - set);
    for (uint64_t open = found; open && found != set;) {
        uint64_t fresh = rows[__builtin_ctzll(open)] & set & ~found;
        found |= fresh;
        open = (open & (open - 1)) | fresh;
    }
    return found;
}
