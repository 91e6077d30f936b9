/* A match of a rules file: what rules_match.c, which keeps its position, shares with best_play.c,
 * which asks the solver about it. */
#pragma once

#include "games/rules/move_names.h"
#include "games/rules/rules_game.h"

/* What `undo` needs: a move put `parts` parts at `offset`, in the place of the one at `saved`. */
typedef struct Ply {
    size_t offset, parts, saved;
    Winner turn;
    Wide points;
    Handle visit;
} Ply;

typedef struct RulesMatch {
    Match match;
    Rules *rules;
    Solver *solver;
    Effort *effort;
    int64_t move_limit;

    MoveList parts, saved, rebuilt;
    Wide points;
    Ply *plies;
    size_t ply_count, ply_room;
    KeyTable visits[2]; /* how often each position has occurred, for single parts and for sums */
    Handle visit;       /* the present one's, times 2, plus its table */

    LegalMoves legal;
    MoveNames names;
    Text gloss, form;
    bool named, evaluated, has_plies;
    bool has_repeated; /* some position has come back */
    bool is_dawdling;  /* that, or the match has grown very long */
    int first_turn;
    RankedEvaluation present; /* if evaluated */
    unsigned *plies_failures;
} RulesMatch;

static inline State rules_match_state(const RulesMatch *self) {
    return move_list_state(&self->parts, (int)self->match.turn ^ self->first_turn);
}

/* Fills in `present`, with the plies if they are cheap. */
zm_status rules_match_evaluate_present(RulesMatch *self);

/* The value after one of the legal moves, as a list with this filter gives it. */
zm_status rules_match_evaluate_listed(RulesMatch *self, size_t index, MoveFilter filter,
                                      RankedEvaluation *out);

/* In a won position, gives a winning move to list first, if the others are costly to judge. */
zm_status rules_match_find_lead(RulesMatch *self, size_t *out);

/* Gives the index of a best move. */
zm_status rules_match_choose(RulesMatch *self, size_t *out);
