/* What a judge found wrong with a contestant. */
#pragma once

#include "games/game.h"

typedef enum Fault {
    FAULT_NONE,
    FAULT_WRONG_SIDE,
    FAULT_MISTAKE, /* a legal move that gives away what the start promised */
    FAULT_ILLEGAL,
    FAULT_MALFORMED,
    FAULT_TIME_OUT,
    FAULT_FLOOD,
    FAULT_ENDED /* it crashed, exited or closed a pipe */
} Fault;

typedef struct Verdict {
    uint64_t passed; /* the games or cases before the one at fault */
    Fault fault;
    Text reason;          /* completes "The contestant failed: " */
    Text position;        /* as it would be typed */
    uint64_t move_number; /* of the move at fault, counting both sides' from 1; or 0 */
    Text move, better;    /* that move, and one that would have done; either may be empty */
    Text transcript; /* the game's lines: the judge's after "> ", the contestant's after "< " */
} Verdict;

Verdict verdict_new(Context *context);
void verdict_free(Verdict *verdict);

/* Whether all of its text found memory. */
zm_status verdict_status(const Verdict *verdict);

/* As JSON spells it. */
const char *fault_name(Fault fault);

/* Each records a fault in the place of any earlier one. The reason is escaped where it is shown. */
void verdict_blame(Verdict *verdict, Fault fault, const char *reason);
void verdict_blame_side(Verdict *verdict, const Game *game, Winner taken, const Evaluation *start);

/* For a move that the match has just refused. */
void verdict_blame_refusal(Verdict *verdict, const Match *match, uint64_t number, const char *move);

/* For the move just played, which led from `start` to `after`. It leaves the match as it is. */
zm_status verdict_blame_move(Verdict *verdict, Match *match, uint64_t number, const char *move,
                             const Evaluation *start, const Evaluation *after);

/* Counts the case as passed, or names it as the one at fault. */
void verdict_end_case(Verdict *verdict, const Game *game, const Value *values);

/* Adds the case and the reason, as one line with no end. */
void verdict_write(Text *out, const Verdict *verdict);
