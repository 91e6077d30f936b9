/* A rules file as a game: what the files src/games/rules*.c share. */
#ifndef GAMES_RULES_GAME_H
#define GAMES_RULES_GAME_H

#include "engines/general/audit.h"
#include "engines/general/solver.h"
#include "games/game.h"
#include "rules/menu.h"

enum { MAX_STUDIES = 64 };

/* What is known for one choice of the settings. */
typedef struct Study {
    Value settings;    /* a list */
    Value first_start; /* the list of parameters that it began with, or none */
    Solver *solver;
    Audit *audit;      /* or NULL */
    unsigned halvings; /* of what matches may spend on plies */
} Study;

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

    /* A table may vary a setting fastest, so earlier studies are kept while they are small. */
    Study studies[MAX_STUDIES], *study;
    size_t study_count;
    uint64_t dropped_positions, audited, rows;
    Words corner; /* the start for the largest parameters of the question */

    MoveList start;
    Menu menu;
    Basis basis;
} RulesGame;

/* Turns to the study for these values, and gives their start. It lasts until the next call. */
zm_status rules_game_begin(RulesGame *self, const Value *values, State *out);
void rules_game_forget(RulesGame *self);

/* How play ends from a state, with `points` for the first player so far. `rank` orders states of
 * one result so that a winner who takes the least makes progress. */
typedef struct Prospect {
    Evaluation evaluation;
    uint32_t rank;
} Prospect;
zm_status rules_game_prospect(Solver *solver, State state, Wide points, bool with_plies,
                              Prospect *out);

/* The same after a move of the menu. */
zm_status rules_game_prospect_after(Solver *solver, Menu *menu, size_t index, Wide points,
                                    bool with_plies, Prospect *out);

/* How many moves of the game's menu win for the first player. */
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
zm_status rules_game_match(Game *game, const Value *values, int64_t move_limit, Match **out);
zm_status rules_game_certify(Game *game, const Value *values, SafeFile *file);

#endif
