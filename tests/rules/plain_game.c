/* Lists every position, and then sweeps over all of them until nothing changes. */
#include "rules/plain_game.h"

#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STATES = 2000, MOST_EDGES = MOST_PARTS * MOST_MOVES };

static int below(Random *random, int bound) { return (int)random_below(random, (uint64_t)bound); }

static void fill_node(const PlainGame *game, int node, Random *random, PlainNode *out) {
    int lower = node / 3 * 3, reach = !game->cyclic ? node : game->sums ? lower + 3 : game->size;
    int widest = !game->sums && below(random, 8) == 0 ? MOST_MOVES : 4;
    out->count = reach ? below(random, widest + 1) : 0;
    out->over = GOES_ON;
    if (game->has_over && below(random, 7) == 0)
        out->over = game->sums ? game->stuck : LOSS + below(random, game->partisan ? 5 : 3);
    for (int i = 0; i < out->count; i++) {
        bool splits = game->sums && lower && below(random, 3) == 0;
        PlainMove *move = &out->moves[i];
        move->to = below(random, splits ? lower : reach);
        move->plus = splits ? below(random, lower) : -1;
        move->gain = game->scored ? below(random, 15) - 5 : 0;
        move->again = game->extra_turns && below(random, 6) == 0;
    }
}

void plain_game_fill(PlainGame *game, Random *random) {
    game->size = game->sums ? 9 : 2 + below(random, MOST_NODES - 1);
    for (int node = 0; node < game->size; node++) {
        fill_node(game, node, random, &game->nodes[node][0]);
        game->nodes[node][1] = game->nodes[node][0];
        if (game->partisan)
            fill_node(game, node, random, &game->nodes[node][1]);
    }
}

typedef struct Whole {
    int turn, count, parts[MOST_PARTS];
} Whole;

typedef struct State {
    Whole whole;
    int result, count; /* the result is for the mover, if there is no move */
    struct {
        int to, gain;
    } edges[MOST_EDGES];
    int rounds[2][2]; /* [player][whether a draw will do]: the plies to force that, or NO_VALUE */
    int nim, score;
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
    states->at[states->count] = (State){.whole = whole,
                                        .rounds = {{NO_VALUE, NO_VALUE}, {NO_VALUE, NO_VALUE}},
                                        .nim = NO_VALUE,
                                        .score = NO_VALUE};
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

static void attract(States *states, int player, int or_draw) {
    for (int round = 0, changed = 1; changed; round++) {
        changed = 0;
        for (State *state = states->at; state < states->at + states->count; state++) {
            bool moves = state->whole.turn == player;
            int good = 0;
            for (int i = 0; i < state->count; i++) {
                int rounds = states->at[state->edges[i].to].rounds[player][or_draw];
                good += rounds != NO_VALUE && rounds < round;
            }
            bool forced = state->count ? good >= (moves ? 1 : state->count)
                                       : state->result == (moves ? WIN : LOSS) ||
                                             (or_draw && state->result == DRAW);
            if (forced && state->rounds[player][or_draw] == NO_VALUE) {
                state->rounds[player][or_draw] = round;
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

/* The first player's points minus the second's, from a move on. */
static int score_by(const States *states, const State *state, int edge) {
    int rest = states->at[state->edges[edge].to].score, gain = state->edges[edge].gain;
    return rest == NO_VALUE ? NO_VALUE : rest + (state->whole.turn ? -gain : gain);
}

static int score_of(const States *states, const State *state) {
    int best = 0;
    for (int i = 0; i < state->count; i++) {
        int score = score_by(states, state, i);
        if (score == NO_VALUE)
            return NO_VALUE;
        if (i == 0 || (state->whole.turn ? score < best : score > best))
            best = score;
    }
    return best;
}

static void evaluate(States *states) {
    for (bool changed = true; changed;) {
        changed = false;
        for (State *state = states->at + states->count; state-- > states->at;) {
            int nim = mex_of(states, state), score = score_of(states, state);
            changed |= nim != state->nim || score != state->score;
            state->nim = nim;
            state->score = score;
        }
    }
}

static Winner winner_in(const PlainGame *game, const State *state) {
    for (int player = 0; player < 2; player++)
        if (state->rounds[player][0] != NO_VALUE ||
            (game->endless == ONE_WINS + player && state->rounds[1 - player][1] == NO_VALUE))
            return (Winner)player;
    return WINNER_DRAW;
}

static PlainAnswer answer_for(const PlainGame *game, const States *states, const State *state) {
    PlainAnswer answer = {winner_in(game, state), NO_VALUE, NO_VALUE, NO_VALUE, 0};
    for (int i = 0; i < state->count; i++)
        answer.wins += game->scored
                           ? score_by(states, state, i) > 0
                           : winner_in(game, &states->at[state->edges[i].to]) == WINNER_FIRST;
    if (game->scored) {
        answer.score = state->score;
        answer.winner = !state->score ? WINNER_DRAW : (Winner)(state->score < 0);
        return answer;
    }
    if (answer.winner != WINNER_DRAW)
        answer.plies = state->rounds[answer.winner][0];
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
    for (int goal = 0; goal < 4; goal++)
        attract(&states, goal / 2, goal % 2);
    evaluate(&states);
    for (int node = 0; node < game->size; node++)
        out[node] = answer_for(game, &states, &states.at[node]);
}
