#include "verbs/verbs.h"

const Verb *const all_verbs[VERB_COUNT] = {
    &verb_solve, &verb_table, &verb_count, &verb_period, &verb_check, &verb_guess, &verb_verify,
    &verb_play,  &verb_judge, &verb_plot,  &verb_cops,   &verb_merge, &verb_games};
