/* A rules file as a game: what the files of this folder share. */
#pragma once

#include "engines/general/audit.h"
#include "engines/general/rules_genus.h"
#include "games/game.h"
#include "games/rules/evaluate.h"
#include "games/value_fields.h"

enum { MAX_VARIANTS = 64, SHOWN_PARTS = 12, SHOWN_NAME = 200 };

/* What is known for one choice of the settings. */
typedef struct Variant {
    KeptValues settings;
    Value first_start; /* the list of parameters that it began with, or none */
    Text label;        /* of its searches in the checkpoint, if there is one */
    Solver *solver;
    RulesGenus *genera;      /* or NULL */
    Audit *audit;            /* or NULL */
    unsigned plies_failures; /* how often this question's matches gave up on the plies */
    uint64_t graph_number;   /* how many graphs have had its solver before the present one */
    bool is_idle;            /* only earlier questions have used it */
} Variant;

/* What `explain` tells of the position just solved. Extra work finds it. */
typedef struct Findings {
    Basis basis; /* as it was before that work */
    bool is_over, wins_endlessly, lists_wins;
    bool has_unnamed_moves, is_sum;
    size_t part_count; /* of a sum that xor solved; or 0 */
    int64_t part_nims[SHOWN_PARTS], nim;
    char winning_move[SHOWN_NAME]; /* if they are too costly to list; or empty */
} Findings;

typedef struct RulesGame {
    Game game;
    bool misere, audit;
    int first_turn; /* the start's: 1 if player 2 starts a partisan game, and otherwise 0 */
    Language language;
    Text source, name, label, prose, example, location;
    Parameter parameters[RULES_MAX_INPUTS], other_parameters[RULES_MAX_INPUTS];
    Rules *rules;

    /* A table may vary a setting fastest, so earlier variants are kept while they are small. */
    Variant variants[MAX_VARIANTS], *variant;
    size_t variant_count;
    _Atomic uint64_t dropped_positions; /* its copies add theirs */
    struct RulesGame *original;         /* of a copy; or NULL */
    const char *checkpoint_path;        /* or NULL */
    Journal *journal;                   /* once it is open */

    /* About the present question. */
    uint64_t audited, audited_values, rows;
    double expected_rows;
    IntList corner; /* the start for its largest parameters */

    /* About the position just solved. */
    MoveList start;
    LegalMoves legal;
    Goal goal; /* whose values its winner rests on */
    FieldSet wanted;
    ValueTexts value_texts;
    Text genus;
    bool has_findings;
    Findings findings;
} RulesGame;

/* Makes `variant` the one for these values, and lists their start in `start`. */
zm_status rules_game_list_start(RulesGame *self, const Value *values);

static inline State rules_game_start(const RulesGame *self) {
    return move_list_state(&self->start, self->first_turn);
}

/* Has the present variant saved in the checkpoint, if there is one, under its first values. */
zm_status rules_game_label_search(RulesGame *self, const Value *values);

/* Adds to the message of a search that was stopped what it had proved of the start. */
void rules_game_tell_progress(RulesGame *self);

/* Sets a field of the start, if it has a value. Sets `*goal` if the winner comes with it. */
zm_status rules_game_find_field(RulesGame *self, Field field, Answer *answer, Goal *goal);

/* Sets the wanted ones of VALUE_FIELDS, and `goal` if the winner comes with them. */
zm_status rules_game_find_values(RulesGame *self, FieldSet wanted, Answer *answer);

/* The findings, which have only their basis until extra work adds more. */
Findings *rules_game_findings(RulesGame *self);

/* The GameOps. */
void rules_game_forget(Game *game);
void rules_game_next_question(Game *game);
zm_status rules_game_prepare(Game *game, const Scope *scope);
zm_status rules_game_solve(Game *game, const Value *values, FieldSet wanted, Answer *out);
zm_status rules_game_add_extra_fields(Game *game, const Value *values, Answer *answer);
zm_status rules_game_add_extra_moves(Game *game, const Value *values, ShownMoves *out);
zm_status rules_game_explain(Game *game, const Value *values, const Answer *answer, Text *how,
                             Text *basis);
zm_status rules_game_value(Game *game, const Value *values, Forms *forms, Form *out);
zm_status rules_game_options(Game *game, const Value *values, Forms *forms, Player player,
                             OptionVisitor *visit, void *user);
zm_status rules_game_figures(Game *game, Figures *out);
extern const MatchOps rules_game_match;
zm_status rules_game_certify(Game *game, const Value *values, SafeFile *file);
