/* What the files of this folder share. Each thread is a Worker, which searches from the root by
 * recursion, and keeps the moves of each position on its line in a Level. */
#pragma once

#include "engines/alphabeta/alphabeta.h"
#include "engines/tuning.h"
#include "os/thread.h"

/* Beyond these, the search gives OBSTACLE_SHAPE. */
enum { DEEPEST = 1000, MOST_LIST_WORDS = 1 << 16, MOST_KEY_WORDS = 256 };
#define MOST_SCORE (INT64_C(1) << 60)

/* What is known of a nim value lies in an Interval too. Its low end has a bit for each value that
 * is ruled out, and its high end is the value, or UNBOUNDED. Of two such sets the table keeps the
 * one that is greater as a number, which is true as well. The target ANY_HEAP asks for the value.
 */
enum { NIM_VALUES = 32, ANY_HEAP = -1 };

/* A position that a move leaves, or one part of it. */
typedef struct Node {
    Position position;
    const uint64_t *key;
    uint64_t hash;
    Interval known;
    int64_t gain, prefer;
    uint32_t move;          /* its number */
    bool again, is_old;     /* the second, if the table had it */
    uint16_t pattern, kind; /* what the policy knows the move by */
    int32_t size;           /* of a part, as a guess */
    int32_t merit;          /* the greater, the sooner it is tried, if `prefer` leaves that open */
} Node;

enum { PATTERN_BITS = 13, KINDS = 64 };

/* The order of moves, as learnt so far. Starts as zero bytes. */
typedef struct Policy {
    int32_t patterns[1 << PATTERN_BITS], kinds[KINDS];
} Policy;

typedef struct Level {
    const Node *node;
    int64_t target;
    MoveList list;
    Node *children, **open; /* the second lists those that are to be searched, in their order */
    uint64_t *keys;
    size_t child_count, open_count, room, key_room;
    uint64_t usual_work; /* of the recent positions at this depth */
    bool is_high;        /* whether the policy took this position to be high in the tree */
    bool is_shared;      /* whether threads divide this position's moves */
} Level;

/* Why a worker is returning without a result. */
typedef enum Halt {
    HALT_NONE,
    HALT_OVERTAKEN, /* another has decided the position at `overtaken_depth` */
    HALT_PAUSE,
    HALT_RESHAPE, /* the table is to grow, or to take `wanted` */
    HALT_OBSTACLE,
    HALT_FAILURE
} Halt;

/* The hashes of the positions that a worker was in, for the next run to take up. The first also
 * depends on the target. It is only a hint. */
typedef struct Line {
    uint32_t length;
    uint64_t hashes[DEEPEST];
} Line;

enum { OPEN_FILTER = 1 << 12, BUSY_MARKS = 1 << 13, SPELLINGS = 4 };

typedef struct Worker {
    AlphaBeta *search;
    Rules *rules; /* a clone, but for the first worker */
    Context fork; /* the clone's */
    Policy *policy;
    Level *levels[DEEPEST];
    uint16_t open[OPEN_FILTER]; /* counts the positions on the line, by their hashes */
    IntList root, spellings[SPELLINGS];
    MoveList counted;
    uint64_t counts[COUNT_KINDS], reported[COUNT_KINDS];
    uint64_t next_poll;
    uint32_t followed; /* how many of the line's positions it has entered, or 0 once it has left */

    Interval value; /* the root's, or that of the position at which it was overtaken */
    size_t move;
    Halt halt;
    uint32_t overtaken_depth;
    TableShape wanted;
    Obstacle obstacle;
    zm_status status;
} Worker;

struct AlphaBeta {
    AlphaBetaSetup setup;
    const SearchTuning *tuning;
    BoundTable table;
    uint64_t crowded;    /* the count of entries at which the table is to grow */
    Interval unknown[2]; /* the bounds of any position that is not over, for each turn */
    Worker **workers;
    size_t worker_count, worker_room;
    bool is_full, lacks_clones, has_read_checkpoint;
    _Atomic int32_t high_weights[1 << PATTERN_BITS]; /* the part of the policy that all share */
    Line line, latest_line;                          /* the second is the first worker's */

    /* All workers write these, so they lie far from what all read at each position. */
    atomic_bool is_halting;
    _Atomic uint64_t counts[COUNT_KINDS];
    uint64_t spent_work, spent_positions; /* how much of them the effort has counted */

    Mutex lock; /* guards the entries that wait for the checkpoint, and their context */
    Context fork;
    Text unsaved;
    atomic_bool has_much_unsaved;

    /* About the present test. */
    const Inquiry *inquiry;
    int64_t target;
    uint64_t most;
    bool has_team;
    bool learns; /* not while deepening, where a move that merely lasts long enough suffices */
    _Atomic uint64_t *busy; /* hashes of the positions that workers are in */
};

/* Whether these bounds answer a search: for a threshold, or for whether a nim value is `target`. */
ALWAYS_INLINE bool decides(Interval known, int64_t target, bool is_nim) {
    if (!is_nim)
        return known.low >= target || known.high < target;
    return known.high != UNBOUNDED || (target != ANY_HEAP && known.low >> target & 1);
}

static inline int64_t least_nim_value(Interval known) {
    return __builtin_ctzll(~(uint64_t)known.low);
}

/* The value of a position where the game has ended with this result for the player to move. */
static inline Interval value_of_result(const Rules *rules, Result result) {
    int64_t value = rules->scored || result == RESULT_DRAW ? 0
                    : result == RESULT_WIN                 ? MATE
                                                           : -MATE;
    return (Interval){value, value};
}

/* Each halts the worker, and returns false. */
static inline bool halt_at(Worker *worker, Obstacle obstacle) {
    worker->obstacle = obstacle;
    worker->halt = HALT_OBSTACLE;
    return false;
}

static inline bool halt_with(Worker *worker, zm_status status) {
    worker->status = status;
    worker->halt = HALT_FAILURE;
    return false;
}

/* Halts the worker if a call failed. */
ALWAYS_INLINE bool check(Worker *worker, zm_status status) {
    return __builtin_expect(status == ZM_OK, 1) || halt_with(worker, status);
}

/* Functions that take a worker and return a bool return false once it has halted. */

/* worker.c */
zm_status worker_new(AlphaBeta *search, Worker **out);
void worker_free(Worker *worker);
void worker_search_root(Worker *worker);
bool worker_reserve_children(Worker *worker, Level *level, size_t count);
void worker_store(Worker *worker, const Node *node, uint64_t work);
void worker_report(Worker *worker);

/* Narrows the node's bounds until they decide the target, unless the worker halts. */
bool worker_search(Worker *worker, uint32_t depth, Node *node, int64_t target);

/* negamax.c and couples.c each do that for a position whose moves are in its level. `before` is the
 * worker's count of work when it came there. */
bool negamax_search(Worker *worker, uint32_t depth, Node *node, uint64_t before);
bool couples_search(Worker *worker, uint32_t depth, Node *node, uint64_t before);

/* keys.c. A position is spelt with each string's bytes in the place of its symbol. */
bool spell_symbols(Worker *worker, Position *position, IntList *room);
ALWAYS_INLINE bool spell(Worker *worker, Position *position, IntList *room) {
    return !worker->rules->symbols.count || spell_symbols(worker, position, room);
}
bool find_keys(Worker *worker, Node *nodes, size_t count, uint64_t *room);
uint32_t pack_key(Position spelt, uint64_t *key, uint32_t room);

/* policy.c. It learns that the open child at `place` did what those before it could not. */
bool policy_weigh(Worker *worker, const AlphaBeta *guide, Level *level);
void policy_learn(Worker *worker, const Level *level, size_t place, uint64_t work);
void sort_open_children(Level *level);
void move_open_child(Level *level, size_t from, size_t to); /* to an earlier place */

/* sharing.c. Moves the open child that this worker should take next to `place`, and marks it. */
void sharing_take(const AlphaBeta *search, Level *level, size_t place);
void sharing_release(const AlphaBeta *search, const Node *child);

/* alphabeta.c */
zm_status alphabeta_spend(AlphaBeta *search);

/* checkpoint.c. Any worker may note an entry, but only the first may save. */
zm_status read_saved_entries(AlphaBeta *search);
void note_entry(Worker *worker, const Node *node, uint64_t work);
zm_status save_entries(AlphaBeta *search, bool syncs);

/* table_size.c. Gives the table room for its entries and for `wanted`, as far as memory allows. */
zm_status fit_table(AlphaBeta *search, TableShape wanted);
