/* A spot check that rules depend on their arguments alone. It exposes the usual slips, a global
 * that holds whose turn it is or a random move, but no test exposes every hidden state. */
#pragma once

#include "rules/rules.h"

/* Asks about the position twice, and refuses rules whose answers differ in more than order.
 * A position with many moves, or one where the rules fail, is passed over. */
zm_status determinism_check(Rules *rules, Position position);
