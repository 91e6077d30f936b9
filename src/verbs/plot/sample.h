/* A field of an answer, as a chart takes it. */
#pragma once

#include "charts/outcome.h"
#include "games/game.h"

/* Refuses a field that cannot be drawn. */
zm_status sample_choose_kind(const Game *game, Field field, SampleKind *out);

/* Refuses a canonical form that is no number, in a message that names the position. */
zm_status sample_of(const Game *game, const Value *position, const Answer *answer, Field field,
                    Sample *out);
