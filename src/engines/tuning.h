/* The sizes at which the search of a rules file changes its ways. No answer depends on them, and
 * the tests shrink them so that small games take every path. Work is as an Effort counts it. */
#pragma once

#include "base/context.h"

typedef struct SearchTuning {
    uint64_t plain_positions; /* that the plain search expands before alpha-beta gets a turn */
    uint64_t row_positions;   /* that it gains for each row of the question */
    uint64_t small_volume;    /* of a box around the positions of a game that counts as small */
    uint64_t small_positions; /* for which the plain search leads in such a game */
    uint64_t first_slice;     /* of work, where two methods take turns */
    uint64_t deepening_work;  /* that goes into finding a short win, when only the winner matters */
    uint64_t solo_work;       /* after which a search counts as long, and may use threads */
    uint64_t sum_work;        /* that a partisan sum is searched whole before values get a turn */
    uint64_t team_work;       /* that each test of a long search does before it starts them */
    uint64_t shared_work;     /* of the smallest subtree that threads divide among them */
    uint64_t saved_work;      /* of the smallest subtree that a checkpoint holds, at first */
    uint64_t poll_work;       /* between a thread's looks at the others, and at the budgets */
    size_t first_buckets, most_buckets; /* of the table of bounds */
} SearchTuning;

static inline const SearchTuning *search_tuning(const Context *context) {
    static const SearchTuning usual = {.plain_positions = 1 << 14,
                                       .row_positions = 256,
                                       .small_volume = 1 << 26,
                                       .small_positions = 1 << 20,
                                       .first_slice = 1 << 12,
                                       .deepening_work = 1 << 19,
                                       .solo_work = 1 << 22,
                                       .sum_work = 1 << 20,
                                       .team_work = 1 << 16,
                                       .shared_work = 1 << 10,
                                       .saved_work = 1 << 9,
                                       .poll_work = 1 << 12,
                                       .first_buckets = 1 << 10,
                                       .most_buckets = SIZE_MAX};
    const SearchTuning *own = context->budget->host.search_tuning;
    return own ? own : &usual;
}
