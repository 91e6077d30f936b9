/* Lists every position, and then sweeps over all of them until nothing changes. */
#include "rules/plain_game.h"

#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 2000, MOST_EDGES = MOST_PARTS * MOST_MOVES, ENDLESS = 1000000 };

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

void plain_game_fill(PlainGame *game, Random *random) {
    game->size = game->sums ? 9 : 2 + below(random, MOST_NODES - 1);
    int block = game->sums ? 3 : game->scored && game->cyclic ? 2 + below(random, 12) : game->size;
    for (int node = 0; node < game->size; node++) {
        fill_node(game, node, 0, block, random, &game->nodes[node][0]);
        game->nodes[node][1] = game->nodes[node][0];
        if (game->partisan)
            fill_node(game, node, 1, block, random, &game->nodes[node][1]);
    }
}

enum { WIN_ONLY, OR_DRAW, ANY_END };

typedef struct Whole {
    int turn, count, parts[MOST_PARTS];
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
} States;

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int find(States *states, Whole whole) {
    qsort(whole.parts, (size_t)whole.count, sizeof(int), compare);
    for (int i = 0; i < states->count; i++)
        if (memcmp(&states->at[i].whole, &whole, sizeof whole) == 0)
            return i;
    assert_true(states->count < MOST_STATES);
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

void plain_game_solve(const PlainGame *game, PlainAnswer out[MOST_NODES]) {
    static States states;
    states.count = 0;
    for (int node = 0; node < game->size; node++)
        find(&states, (Whole){.count = 1, .parts = {node}});
    for (int i = 0; i < states.count; i++)
        expand(game, &states, &states.at[i]);
    for (int goal = 0; goal < 6; goal++)
        attract(&states, goal / 3, goal % 3);
    find_nims(&states);
    if (game->scored && game->cyclic)
        find_refusals(game, &states);
    if (game->scored)
        find_scores(game, &states);
    for (int node = 0; node < game->size; node++)
        out[node] = answer_for(game, &states, &states.at[node]);
}
