/* Finds the canonical forms of a game's positions, with player 1 as Left. */
#pragma once

#include "engines/effort.h"
#include "forms/forms.h"
#include "rules/rules.h"

typedef struct Partisan Partisan;

/* All that it is given must outlive it. A `literal` search ignores `key` and `regions`. Free `*out`
 * even after a failure. */
zm_status partisan_new(Rules *rules, Effort *effort, Forms *forms, bool literal, Partisan **out);
void partisan_free(Partisan *search);

/* The value of one part, whose turn is ignored. A game that has none is ZM_BAD_INPUT, with the
 * reason. What is found serves later calls, whatever this one fails with. */
zm_status partisan_value(Partisan *search, Position part, Form *out);

/* Refuses rules whose declarations alone show that they have no values. */
zm_status partisan_check_rules(Rules *rules);

/* Is told of each position when its value is found, and so after all the parts of its options. */
typedef zm_status ValueWatcher(void *user, Position position, Form value);
void partisan_watch(Partisan *search, ValueWatcher *watch, void *user);

/* The value that a literal search has found for a part with the turn 0, or else FORM_ZERO. A
 * watcher may ask. */
Form partisan_recall(Partisan *search, Position part);

/* What its values rest on. */
typedef struct PartisanReport {
    uint64_t positions;
    bool keyed, has_sums;
} PartisanReport;
PartisanReport partisan_report(const Partisan *search);
