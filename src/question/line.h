/* Moves and lines of play, told to people. */
#pragma once

#include "games/game.h"

/* Whether `mover` has less after a move than before it: a worse result, or a lower score. */
bool move_is_mistake(Winner mover, const Evaluation *before, const Evaluation *after);

/* Adds "Alex wins in 3 plies", "it is a draw" or the like. */
void write_evaluation(Text *out, const Game *game, const Evaluation *evaluation);

/* Sets the cells `winner`, `plies` and `score`. */
enum { EVALUATION_CELLS = 3 };
void fill_evaluation(Value cells[EVALUATION_CELLS], const Evaluation *evaluation);

/* What playing a user's line showed. */
typedef struct LineReport {
    size_t first_mistake; /* the move's number from 1, or 0 */
    Evaluation end;
} LineReport;

/* Plays the moves of "MOVE;MOVE", and unless `out` is NULL adds a line of text for each, with the
 * mistakes marked. An illegal move is ZM_BAD_INPUT. */
zm_status line_play(const Game *game, Match *match, const char *moves, Text *out,
                    LineReport *report);

/* Adds `gap` and then the move's gloss in brackets, if it has one. */
void write_gloss(Text *out, const Move *move, const char *gap);

/* A MoveVisitor, whose `user` is a MoveLines: adds a line for each of the first `most` moves. */
typedef struct MoveLines {
    Text *out;
    const Game *game; /* names the sides in each move's result; NULL to leave the results out */
    uint64_t most, count;
    bool at_prompt;   /* of `play`, which has its own way to ask for more */
    bool has_unknown; /* the visitor sets it, if some result is not known */
} MoveLines;
MoveVisitor write_listed_move;

/* Adds up to `most` winning moves, under a heading; or nothing if there are none. */
zm_status write_winning_moves(Match *match, uint64_t most, Text *out);

/* Gives their texts as a list, for the caller to value_free. */
zm_status list_winning_moves(Context *context, Match *match, uint64_t most, Value *out);

/* Plays the start of a best line, and adds it under a heading: on failure, as far as it got. */
zm_status write_best_line(Match *match, Text *out);

/* Plays a move that the match itself proposed. */
zm_status play_own_move(Match *match, const Text *move);

/* Plays a best move, whose text replaces that of `move`. */
zm_status play_best_move(Match *match, Text *move);
