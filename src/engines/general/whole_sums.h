/* Rules that treat a whole sum as one position, for games where xor does not hold. */
#pragma once

#include "engines/effort.h"
#include "rules/rules.h"

/* `parts` and `effort` must outlive them. Finished parts are dropped from a sum, unless `literal`.
 * Each move repeats all the parts, so a list that the effort forbids is cut short. */
zm_status whole_open(Rules *parts, Effort *effort, bool literal, Rules **out);

/* The position that stands for a state. It lasts until the next call. */
zm_status whole_position(Rules *rules, State state, Position *out);

/* The reverse: adds a position's parts to the list, as one move. */
zm_status whole_parts(Rules *rules, Position position, MoveList *out);

/* Forgets what the parts' numbers stand for. The keys of positions keep their meaning. */
void whole_forget_parts(Rules *rules);
