/* Tests that two instances of the rules mean the same by a position. They do not if the rules
 * number their boards in a table as they meet them, and use the number as a position or a key. */
#pragma once

#include "rules/rules.h"

typedef enum Agreement { AGREEMENT_FULL, AGREEMENT_NONE, AGREEMENT_ERROR } Agreement;

/* Plays the same seeded random lines in both, from their latest start. Each is given only positions
 * that it has listed itself. An error in the rules is a verdict, and only a limit is a failure: its
 * message is in the context of the instance that met it. */
zm_status lockstep_test(Rules *original, Rules *clone, Agreement *out);
