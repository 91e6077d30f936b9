/* The totals of `count`: one, or with --by one for each value of a field. In the summary the one
 * has the key 0. A group has its value's kind as the key, and its value as the label. */
#pragma once

#include "question/question.h"
#include "store/key_table.h"

extern const Option option_by, option_mod;

/* What is not yet in the summary. */
typedef struct Groups {
    Question *question;
    Wide only;       /* the total without --by */
    KeyTable places; /* from a value to its place in `totals`, counted from 1 */
    Wide *totals;
    size_t room;
    Text key;
} Groups;

Groups groups_new(Question *question);

/* Adds a term, so many times. `group` is NULL without --by. */
zm_status groups_add(Groups *groups, const Value *group, const Value *term, uint64_t times);

/* Moves the totals to the summary. */
zm_status groups_flush(Groups *groups);
void groups_free(Groups *groups);

/* Writes a total, as --mod has it. */
zm_status write_total(const Question *question, mpz_srcptr total, Text *out);

/* Prints the summary's groups in rising order, as rows. */
zm_status groups_print(Question *question, const char *by);
