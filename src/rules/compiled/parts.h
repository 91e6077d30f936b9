/* What compiled.c, which makes each call, shares with schedule.c, which chooses when to use code.
 */
#pragma once

#include "rules/compiled/builder.h"
#include "rules/compiled/compiled.h"
#include "rules/translator/translator.h"

/* Times are the thread's own processor time, in seconds. */
typedef struct Schedule {
    int64_t countdown, stride; /* of interpreted calls, until the clock is read again */
    double read_at, attached_at;
    double interpreted, due; /* all the time in the interpreter, and that of the next try */
    double cost, all_costs;  /* of the latest translation, and of all */
    double patience;         /* how many times that cost to wait for */
    bool has_missed;         /* the code was not in the cache */
    Hindrance hindrance, of_function[FUNCTION_COUNT];
    double hindered; /* the time in the interpreter that one or another has caused */
    bool has_told;
} Schedule;

struct Compiled {
    Runtime runtime;
    Entry *ready[FUNCTION_COUNT]; /* the entries of `code` that have passed their trial */
    const Code *code;             /* which fits the file's present state; or NULL */
    bool is_pristine;             /* and the file has changed nothing since it was loaded */
    RulesOps interpreter;
    Builder *builder;
    Schedule schedule;

    const Code *on_trial;
    int trials[FUNCTION_COUNT];
    double trial_seconds;
    MoveList trial_list;
};

/* Is called when the countdown ends, and may set `code`. It fails only for --compile always, or if
 * the rules are found to have changed a setting. */
zm_status schedule_attach(Compiled *self);

/* The error of --compile always. */
zm_status schedule_refuse(const Compiled *self, const Hindrance *why);

/* Clears `code`, as is due before the interpreter runs any function of the file. */
void schedule_detach(Compiled *self, const Hindrance *why);
