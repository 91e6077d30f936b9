/* Lists every position, and then sweeps over all of them until nothing changes. */
#include "rules/plain_game.h"

#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STATES = 8000,
    MOST_EDGES = MOST_PARTS * MOST_MOVES,
    SLOTS = 2 * MOST_STATES,
    ENDLESS = 1000000
};

static int below(Random *random, int bound) { return (int)random_below(random, (uint64_t)bound); }

/* The gain of a move that may lie on a cycle. */
static int toll(const PlainGame *game, int turn, Random *random) {
    if (game->careless_tolls && below(random, 8) == 0)
        return below(random, 7) - 3;
    if (game->endless == DRAW)
        return 0;
    return below(random, 4) * (game->endless == ONE_WINS + turn ? 1 : -1);
}

/* Cycles stay within blocks of nodes. */
static void fill_node(const PlainGame *game, int node, int turn, int block, Random *random,
                      PlainNode *out) {
    int lower = node / block * block, reach = !game->cyclic ? node : lower + block;
    reach = reach < game->size ? reach : game->size;
    int widest = !game->sums && below(random, 8) == 0 ? MOST_MOVES : 4;
    out->count = reach ? below(random, widest + 1) : 0;
    out->over = GOES_ON;
    if (game->has_over && below(random, 7) == 0)
        out->over = game->sums ? game->stuck : LOSS + below(random, game->partisan ? 5 : 3);
    for (int i = 0; i < out->count; i++) {
        bool splits = game->sums && lower && below(random, 3) == 0;
        PlainMove *move = &out->moves[i];
        move->to = below(random, splits ? lower : reach);
        if (game->scored && game->cyclic && !splits && below(random, 2))
            move->to = lower + below(random, reach - lower);
        move->plus = splits ? below(random, lower) : -1;
        move->gain = game->scored ? below(random, 15) - 5 : 0;
        if (game->scored && game->cyclic && move->to >= lower)
            move->gain = toll(game, turn, random);
        move->again = game->extra_turns && below(random, 6) == 0;
    }
}

/* Few nodes end the game, and a move goes down a little way, so that proofs are large. */
static void fill_large_node(const PlainGame *game, int node, Random *random, PlainNode *out) {
    enum { LONGEST_STEP = 200 };
    out->count = node < LONGEST_STEP ? below(random, 2) * (node > 0) : 2 + below(random, 4);
    out->over = GOES_ON;
    if (game->has_over && below(random, node < LONGEST_STEP ? 3 : 100) == 0)
        out->over = LOSS + below(random, game->partisan ? 5 : 3);
    for (PlainMove *move = out->moves; move < out->moves + out->count; move++) {
        move->to = node - 1 - below(random, node < LONGEST_STEP ? node : LONGEST_STEP);
        move->plus = -1;
        move->gain = game->scored ? below(random, 15) - 5 : 0;
        move->again = game->extra_turns && below(random, 6) == 0;
    }
}

void plain_game_fill(PlainGame *game, Random *random) {
    static PlainNode nodes[LARGE_NODES][2];
    game->nodes = nodes;
    game->size = game->is_large ? LARGE_NODES : game->sums ? 9 : 2 + below(random, MOST_NODES - 1);
    int block = game->sums ? 3 : game->scored && game->cyclic ? 2 + below(random, 12) : game->size;
    for (int node = 0; node < game->size; node++) {
        for (int turn = 0; turn < 2; turn++)
            if (turn && !game->partisan)
                nodes[node][1] = nodes[node][0];
            else if (game->is_large)
                fill_large_node(game, node, random, &nodes[node][turn]);
            else
                fill_node(game, node, turn, block, random, &nodes[node][turn]);
    }
}

enum { WIN_ONLY, OR_DRAW, ANY_END };

typedef struct Whole {
    int turn, count, parts[MOST_PARTS], heap;
} Whole;

typedef struct State {
    Whole whole;
    int result, count; /* the result is for the mover, if there is no move */
    struct {
        int to, gain;
    } edges[MOST_EDGES];
    int rounds[2][3]; /* [player][a win, a draw too, or any end]: plies to force it, or NO_VALUE */
    int nim;
    int score, exit_score; /* the first player's points minus the second's, or +-ENDLESS */
    bool refused, seen;
} State;

typedef struct States {
    State at[MOST_STATES];
    int count;
    int slots[SLOTS]; /* a hash table of indices, each 1 too large */
} States;

static States listed;

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int find(States *states, Whole whole) {
    qsort(whole.parts, (size_t)whole.count, sizeof(int), compare);
    unsigned slot = (unsigned)(whole.turn + 2 * whole.heap);
    for (int i = 0; i < whole.count; i++)
        slot = slot * 7919 + 31 * (unsigned)whole.parts[i];
    for (slot %= SLOTS; states->slots[slot]; slot = (slot + 1) % SLOTS)
        if (memcmp(&states->at[states->slots[slot] - 1].whole, &whole, sizeof whole) == 0)
            return states->slots[slot] - 1;
    assert_true(states->count < MOST_STATES);
    states->slots[slot] = states->count + 1;
    states->at[states->count] =
        (State){.whole = whole,
                .rounds = {{NO_VALUE, NO_VALUE, NO_VALUE}, {NO_VALUE, NO_VALUE, NO_VALUE}},
                .nim = NO_VALUE};
    return states->count++;
}

static void expand(const PlainGame *game, States *states, State *state) {
    Whole whole = state->whole;
    state->result = game->stuck;
    for (int place = 0; place < whole.count; place++) {
        const PlainNode *node = &game->nodes[whole.parts[place]][whole.turn];
        state->result = node->over ? node->over : state->result;
        for (int i = 0; i < node->count && !node->over; i++) {
            Whole after = whole;
            after.parts[place] = node->moves[i].to;
            if (node->moves[i].plus >= 0)
                after.parts[after.count++] = node->moves[i].plus;
            after.turn ^= !node->moves[i].again;
            state->edges[state->count].gain = node->moves[i].gain;
            state->edges[state->count++].to = find(states, after);
        }
    }
    /* A result other than a loss ends the game, whatever is left of the heap. */
    for (int heap = 0; heap < whole.heap && state->result == LOSS; heap++) {
        Whole after = whole;
        after.heap = heap;
        after.turn ^= 1;
        state->edges[state->count++].to = find(states, after);
    }
    if (state->result >= ONE_WINS)
        state->result = state->result - ONE_WINS == whole.turn ? WIN : LOSS;
}

static void attract(States *states, int player, int aim) {
    for (int round = 0, changed = 1; changed; round++) {
        changed = 0;
        for (State *state = states->at; state < states->at + states->count; state++) {
            bool moves = state->whole.turn == player;
            int good = 0;
            for (int i = 0; i < state->count; i++) {
                int rounds = states->at[state->edges[i].to].rounds[player][aim];
                good += rounds != NO_VALUE && rounds < round;
            }
            bool forced = state->count
                              ? good >= (moves ? 1 : state->count)
                              : state->result == (moves ? WIN : LOSS) ||
                                    (aim == OR_DRAW && state->result == DRAW) || aim == ANY_END;
            if (forced && state->rounds[player][aim] == NO_VALUE) {
                state->rounds[player][aim] = round;
                changed = 1;
            }
        }
    }
}

static int mex_of(const States *states, const State *state) {
    bool seen[MOST_EDGES + 1] = {false};
    for (int i = 0; i < state->count; i++) {
        const State *after = &states->at[state->edges[i].to];
        if (after->nim == NO_VALUE || after->whole.turn == state->whole.turn)
            return NO_VALUE;
        seen[after->nim] = true;
    }
    int mex = 0;
    while (seen[mex])
        mex++;
    return state->result == LOSS ? mex : NO_VALUE;
}

static void find_nims(States *states) {
    for (bool changed = true; changed;) {
        changed = false;
        for (State *state = states->at + states->count; state-- > states->at;) {
            int nim = mex_of(states, state);
            changed |= nim != state->nim;
            state->nim = nim;
        }
    }
}

static int first_gain(const State *state, int edge) {
    return state->whole.turn ? -state->edges[edge].gain : state->edges[edge].gain;
}

/* The score from a move on. With `exits`, a move that gains ends play, with an `exit_score`. */
static int score_by(const States *states, const State *state, int edge, bool exits) {
    const State *after = &states->at[state->edges[edge].to];
    int rest = exits && state->edges[edge].gain ? after->exit_score : after->score;
    return abs(rest) == ENDLESS ? rest : rest + first_gain(state, edge);
}

/* Value iteration: looks one move further ahead in each round, until nothing changes. */
static void iterate(States *states, int horizon, bool exits) {
    static int next[MOST_STATES];
    for (int i = 0; i < states->count; i++)
        states->at[i].score = horizon;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < states->count; i++) {
            const State *state = &states->at[i];
            next[i] = 0;
            for (int edge = 0; edge < state->count && !state->refused; edge++) {
                int score = score_by(states, state, edge, exits);
                if (edge == 0 || (state->whole.turn ? score < next[i] : score > next[i]))
                    next[i] = score;
            }
        }
        for (int i = 0; i < states->count; i++) {
            changed |= states->at[i].score != next[i];
            states->at[i].score = next[i];
        }
    }
}

/* Where endless play scores no more, a player could time a gain so that the reply falls beyond the
 * horizon. So each iteration sees just one gain further than the one before. */
static void find_scores(const PlainGame *game, States *states) {
    if (game->endless != DRAW) {
        iterate(states, game->endless == ONE_WINS ? ENDLESS : -ENDLESS, false);
        return;
    }
    for (bool changed = true; changed;) {
        changed = false;
        iterate(states, 0, true);
        for (State *state = states->at; state < states->at + states->count; state++) {
            changed |= state->exit_score != state->score;
            state->exit_score = state->score;
        }
    }
}

static bool has_score(const PlainGame *game, const State *state) {
    return game->endless == DRAW || state->rounds[game->endless == ONE_WINS][ANY_END] != NO_VALUE;
}

/* Whether a line of positions that have scores leads from one to the other. */
static bool leads_to(const PlainGame *game, States *states, int from, const State *goal) {
    static int stack[MOST_STATES];
    for (int i = 0; i < states->count; i++)
        states->at[i].seen = i == from;
    stack[0] = from;
    for (int depth = 1; depth > 0;) {
        const State *state = &states->at[stack[--depth]];
        for (int i = 0; i < state->count && has_score(game, state); i++) {
            if (!states->at[state->edges[i].to].seen)
                stack[depth++] = state->edges[i].to;
            states->at[state->edges[i].to].seen = true;
        }
    }
    return goal->seen && has_score(game, goal);
}

static void find_refusals(const PlainGame *game, States *states) {
    for (State *state = states->at; state < states->at + states->count; state++) {
        for (int i = 0; i < state->count; i++) {
            int gain = first_gain(state, i);
            if (gain && game->endless != (gain > 0 ? ONE_WINS : TWO_WINS))
                state->refused |= leads_to(game, states, state->edges[i].to, state);
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (State *state = states->at; state < states->at + states->count; state++)
            for (int i = 0; i < state->count && !state->refused; i++)
                changed |= state->refused = states->at[state->edges[i].to].refused;
    }
}

static Winner winner_in(const PlainGame *game, const State *state) {
    for (int player = 0; player < 2; player++)
        if (state->rounds[player][WIN_ONLY] != NO_VALUE ||
            (game->endless == ONE_WINS + player && state->rounds[1 - player][OR_DRAW] == NO_VALUE))
            return (Winner)player;
    return WINNER_DRAW;
}

static PlainAnswer answer_for(const PlainGame *game, const States *states, const State *state) {
    PlainAnswer answer = {winner_in(game, state), NO_VALUE, NO_VALUE, NO_VALUE, 0, state->refused};
    for (int i = 0; i < state->count; i++)
        answer.wins += game->scored
                           ? score_by(states, state, i, false) > 0
                           : winner_in(game, &states->at[state->edges[i].to]) == WINNER_FIRST;
    if (game->scored) {
        answer.score = abs(state->score) == ENDLESS ? NO_VALUE : state->score;
        answer.winner = !state->score ? WINNER_DRAW : (Winner)(state->score < 0);
        return answer;
    }
    if (answer.winner != WINNER_DRAW)
        answer.plies = state->rounds[answer.winner][WIN_ONLY];
    if (!game->partisan && game->stuck == LOSS)
        answer.nim = state->nim;
    return answer;
}

static void forget_states(void) {
    listed.count = 0;
    memset(listed.slots, 0, sizeof listed.slots);
}

static void list_the_rest(const PlainGame *game) {
    for (int i = 0; i < listed.count; i++)
        expand(game, &listed, &listed.at[i]);
}

void plain_game_solve(const PlainGame *game, PlainAnswer *out) {
    forget_states();
    for (int node = 0; node < game->size; node++)
        find(&listed, (Whole){.count = 1, .parts = {node}});
    list_the_rest(game);
    for (int goal = 0; goal < 6; goal++)
        attract(&listed, goal / 3, goal % 3);
    find_nims(&listed);
    if (game->scored && game->cyclic)
        find_refusals(game, &listed);
    if (game->scored)
        find_scores(game, &listed);
    for (int node = 0; node < game->size; node++)
        out[node] = answer_for(game, &listed, &listed.at[node]);
}

bool plain_game_loses_beside(const PlainGame *game, int node, int heap) {
    forget_states();
    find(&listed, (Whole){.count = 1, .parts = {node}, .heap = heap});
    list_the_rest(game);
    attract(&listed, 1, WIN_ONLY);
    return listed.at[0].rounds[1][WIN_ONLY] != NO_VALUE;
}

void plain_game_write(const PlainGame *game, FILE *file) {
    static const char *const results[] = {"false", "LOSS", "WIN", "DRAW", "wins(1)", "wins(2)"};
    fprintf(file, "local nodes = {\n");
    for (int index = 0; index < 2 * game->size; index++) {
        const PlainNode *node = &game->nodes[index / 2][index % 2];
        fprintf(file, "[%d] = {over = %s,", index, results[node->over]);
        for (const PlainMove *move = node->moves; move < node->moves + node->count; move++)
            fprintf(file, "{%d, %d, %d, %d},", move->to, move->plus, move->gain, move->again);
        fprintf(file, "},\n");
    }
    fprintf(file, "}\npartisan = %s scored = %s stuck = %s endless = %s\n",
            game->partisan ? "true" : "false", game->scored ? "true" : "false",
            results[game->stuck], results[game->endless]);
}
