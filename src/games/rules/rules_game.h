/* A rules file as a game: what the files src/games/rules*.c share. */
#ifndef GAMES_RULES_GAME_H
#define GAMES_RULES_GAME_H

#include "engines/general/audit.h"
#include "engines/general/solver.h"
#include "games/game.h"
#include "games/rules/legal_moves.h"

enum { MAX_VARIANTS = 64 };

/* What is known for one choice of the settings. */
typedef struct Variant {
    Value settings;    /* a list */
    Value first_start; /* the list of parameters that it began with, or none */
    Solver *solver;
    Audit *audit;      /* or NULL */
    unsigned halvings; /* of what matches may spend on plies */
} Variant;

/* How the last answer was found. Later searches, for what nobody asked, do not change it. */
typedef struct Basis {
    bool known, cyclic, has_sums, keyed, sieved;
    Goal goal;
    uint64_t positions;
} Basis;

typedef struct RulesGame {
    Game game;
    bool misere, audit;
    Language language;
    Text source, name, label, prose, example, location;
    Parameter parameters[RULES_MAX_INPUTS];
    Rules *rules;

    /* A table may vary a setting fastest, so earlier variants are kept while they are small. */
    Variant variants[MAX_VARIANTS], *variant;
    size_t variant_count;
    uint64_t dropped_positions, audited, rows;
    IntList corner; /* the start for the largest parameters of the question */

    MoveList start;
    LegalMoves legal;
    Basis basis;
} RulesGame;

/* Turns to the variant for these values, and gives their start. It lasts until the next call. */
zm_status rules_game_begin(RulesGame *self, const Value *values, State *out);

/* The first comes once `rules` is open. The second may be called without it. */
void rules_game_init_solving(RulesGame *self);
void rules_game_free_solving(RulesGame *self);

/* How play ends from a state, with `points` for the first player so far. `rank` orders states of
 * one result so that a winner who takes the least makes progress. */
typedef struct RankedEvaluation {
    Evaluation evaluation;
    uint32_t rank;
} RankedEvaluation;
zm_status rules_game_evaluate(Solver *solver, State state, Wide points, bool with_plies,
                              RankedEvaluation *out);

/* The same after a move of the legal. */
zm_status rules_game_evaluate_after(Solver *solver, LegalMoves *legal, size_t index, Wide points,
                                    bool with_plies, RankedEvaluation *out);

/* How many moves of the game's legal win for the first player. */
zm_status rules_game_count_wins(RulesGame *self, int64_t *out);

static inline Wide points_of(Step step, int turn) { return turn ? -(Wide)step.gain : step.gain; }

static inline Winner winner_of(Result result, int turn) {
    return result == RESULT_DRAW ? WINNER_DRAW : (Winner)(turn ^ (result == RESULT_LOSS));
}

static inline Winner winner_of_score(Wide score) {
    return score > 0 ? WINNER_FIRST : score < 0 ? WINNER_SECOND : WINNER_DRAW;
}

/* Sets `basis` for the position just solved, unless it is set. */
zm_status rules_game_note_basis(RulesGame *self, State start);

/* The GameOps. */
zm_status rules_game_prepare(Game *game, const Scope *scope);
zm_status rules_game_solve(Game *game, const Value *values, FieldSet wanted, Answer *out);
zm_status rules_game_enrich(Game *game, const Value *values, Answer *answer);
zm_status rules_game_explain(Game *game, const Value *values, const Answer *answer, Text *how,
                             Text *basis);
zm_status rules_game_figures(Game *game, Figures *out);
zm_status rules_game_match(Game *game, const Value *values, int64_t move_limit, Match **out);
zm_status rules_game_certify(Game *game, const Value *values, SafeFile *file);

#endif
