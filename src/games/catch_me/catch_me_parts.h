/* What the game catch-me is put together from. */
#pragma once

#include "games/catch_me/catch_me_play.h"
#include "os/safe_file.h"

extern const MatchOps catch_me_match;

/* Sets up the game's one chase for the board, with a table if one is called for. */
zm_status catch_me_chase(Game *base, const Value *values, int64_t limit, const Chase **out);

/* As MatchOps.draw. */
zm_status catch_me_draw(const Chase *chase, const ChasePosition *at, Text *out);

/* Adds a cell for people: "(2, 3)". */
void catch_me_tell_cell(GridCell cell, Text *out);

/* Adds a sentence on how the winner wins, by the theorem. */
void catch_me_tell_plan(const Grid *grid, Text *out);

/* Refuses at once a board that is too large for a certificate. */
zm_status catch_me_can_certify(Context *context, const Grid *grid);

/* Writes the certificate of a board that passed that test. The chase's limit plays no part. */
zm_status catch_me_certify(Context *context, const Chase *chase, SafeFile *file);
