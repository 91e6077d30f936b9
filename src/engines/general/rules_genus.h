/* The genus of a position of any impartial rules, by a search of all that can follow. */
#pragma once

#include "engines/effort.h"
#include "forms/genus.h"
#include "rules/rules.h"

typedef struct RulesGenus RulesGenus;

/* The rules and the effort must outlive it. On failure `*out` is NULL. */
zm_status rules_genus_new(Rules *rules, Effort *effort, RulesGenus **out);
void rules_genus_free(RulesGenus *search);

/* The genus lasts until the next call. A game that has none is ZM_BAD_INPUT, with the reason. */
zm_status rules_genus_find(RulesGenus *search, State state, const Genus **out);
