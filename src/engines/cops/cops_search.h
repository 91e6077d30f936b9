/* Retrograde analysis of k cops on one board, a round at a time.
 *
 * A placement is a multiset of the cops' vertices. With c1 <= c2 <= ... <= ck, its rank is
 *
 *     multisets(1, c1) + multisets(2, c2) + ... + multisets(k, ck)
 *
 * where multisets(m, x) counts those of m vertices below x. So the placements below any vertex come
 * first, and those that share their highest cops lie together. Each placement has two sets of the
 * robber's vertices, of `words` words, which only grow:
 *
 *     won        the cops are to move, and need at most `round` moves
 *     cornered   the robber is to move, and then they need fewer than `round`
 *
 * A set has 1, 2 or 4 words, or a multiple of 8, and its bits past the last vertex are 0.
 *
 * Where the cops may stay, `cornered` alone gives the next `won`. A fused round then makes the next
 * `cornered` from each run of `won` at once, in its place and while it is in the cache, and the two
 * tables trade names. That leaves in `won` the last `cornered`, which is only a part of it. */
#pragma once

#include "engines/cops/cops_board.h"
#include "engines/cops/cops_solver.h"

enum { MOST_SEARCHED_COPS = 32 };

/* What one thread needs of its own. */
typedef struct CopsWorker {
    Context *context;
    uint64_t *slices[MOST_SEARCHED_COPS]; /* [m] has a set for each multiset of m vertices */
    uint64_t *planes;
    size_t effort;  /* words handled since the last poll */
    size_t changes; /* roughly the words of `cornered` that grew in a fused round; 0 if none did */
    uint32_t start; /* the greatest winning start that it met */
} CopsWorker;

/* For two cops whose rounds are pulled. Each matrix has a set for every vertex of one cop:
 *
 *     changed      where the other stands if `cornered` grew in the last round
 *     unaffected   where he stands if they have no move to such a placement
 *     unread       where he cannot step from any lower vertex that is not unaffected
 *
 * A round reads the old `cornered` throughout, so it logs the sets that grow. */
typedef struct CopsPairs {
    uint64_t *changed, *unaffected, *unread;
    uint64_t *sets;         /* the log: new sets, */
    uint32_t *ranks, *tops; /* their placements, and the higher cops of those */
    atomic_size_t logged;
} CopsPairs;

typedef struct CopsSearch {
    Context *context;
    const struct CopsKernel *kernel;
    CopsBoard board;
    CopsVariant variant;
    uint32_t cops, placements;
    size_t words;
    uint32_t *multisets;
    uint64_t *everywhere; /* the set of all vertices */

    Arcs steps, back_steps; /* where one move leads, staying included, and where it comes from */
    Arcs fours;        /* the steps again, the last repeated until there are 5, 9, 13 or so on */
    uint32_t *horizon; /* [v]: the steps from 0 to v all end below it */
    uint64_t *toward;  /* for each step, the robber's vertices that let a zombie take it */
    double push_cost;  /* of one placement, where a sweep of all costs 1 */

    uint64_t *won, *cornered;
    uint32_t round;
    uint32_t start;       /* the greatest placement whose `won` is full, or COPS_NEVER */
    bool may_fuse, fused; /* whether any round may be fused, and whether the latest is */
    bool complete;        /* whether nothing can grow any more */
    size_t changes;       /* the placements whose `cornered` grew in a fused round, roughly */

    uint32_t *frontier, frontier_size; /* the placements whose `won` grew in the last round */
    uint32_t *pending;                 /* those of them whose `cornered` then grows */
    uint8_t *grew;                     /* a flag for each placement, 0 between the phases */

    CopsPairs *pairs; /* or NULL; it borrows `won`, `frontier` and `pending` for its log */

    CopsWorker *workers;
    int worker_count;
} CopsSearch;

/* The bytes of a search, roughly. */
double cops_search_size(uint32_t order, uint32_t cops);

/* Sets up round 0, for at least one cop on a board that has a vertex. With `keeps_won` every round
 * leaves `won` and the frontier right. Without it only the first `start` is, and that ends it. */
zm_status cops_search_begin(Arena *arena, const CopsBoard *board, const CopsVariant *variant,
                            uint32_t cops, bool keeps_won, CopsSearch *out);

zm_status cops_search_round(CopsSearch *search);

/* Gives the capture time or COPS_NEVER. If the cops win, `start` gets a best placement. */
zm_status cops_search_capture(Arena *arena, const CopsBoard *board, const CopsVariant *variant,
                              uint32_t cops, uint32_t *capture, uint32_t *start);

static inline size_t cops_multisets(const CopsSearch *search, uint32_t size, uint32_t below) {
    return search->multisets[(size_t)size * (search->board.order + 1) + below];
}

/* The rank of the cops' vertices, in any order. */
uint32_t cops_rank(const CopsSearch *search, const uint32_t *cops);

/* The cops' vertices, ascending. */
void cops_unrank(const CopsSearch *search, uint32_t rank, uint32_t *cops);

/* The least vertex whose placements, as the highest cop's, begin at this rank or later. */
uint32_t cops_top_from(const CopsSearch *search, size_t rank);

/* Gives `pairs` to a search in round 0 that may fuse, of two cops on an undirected board with sets
 * of two words or more. The second function then plays each round. */
zm_status cops_pairs_open(Arena *arena, CopsSearch *search);
zm_status cops_pairs_round(CopsSearch *search);

static inline bool cops_is_full(const CopsSearch *search, const uint64_t *set) {
    for (size_t w = 0; w < search->words; w++)
        if (set[w] != search->everywhere[w])
            return false;
    return true;
}

/* Keeps the greater placement. COPS_NEVER, on either side, is none. */
static inline void cops_note_start(uint32_t *start, uint32_t rank) {
    if (rank + 1 > *start + 1)
        *start = rank;
}

/* Counts work, and polls about once in a millisecond of it. */
static inline zm_status cops_worker_spend(CopsWorker *worker, size_t words) {
    worker->effort += words;
    if (worker->effort < 1 << 20)
        return ZM_OK;
    worker->effort = 0;
    return context_poll(worker->context);
}
