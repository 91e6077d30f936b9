/* check --program: gathers cases into batches, and narrows a batch that fails to its smallest case.
 * A program's output is buffered, so where it stopped says little about which case stopped it. */
#include "base/memory.h"
#include "verbs/check/check.h"
#include "verbs/check/program_run.h"

#include <stdlib.h>

/* A time-out is slow to see, so such a batch is cut into many parts at once. */
enum { BATCH = 1000, PARTS_AFTER_TIMEOUT = 32 };

typedef struct CaseBatch {
    Check *check;
    TestCase *cases;
    Value *values;
    size_t count;
    size_t room; /* lowered for a program that is too slow for a whole batch */
    ProgramRun run;
} CaseBatch;

/* Makes the latest run, of these cases, the counterexample. */
static void keep_failure(CaseBatch *batch, const TestCase *cases, size_t count) {
    static const char *const verdicts[] = {NULL, "wrong", "malformed", "crash", "timeout"};
    Check *check = batch->check;
    const ProgramRun *run = &batch->run;
    check_fail(check, cases[run->failed_case].values, cases[run->failed_case].size);
    check->verdict = verdicts[run->result];
    text_add(&check->said, text_string(&run->account));
    if (count > 1 && output_is_for_people(&check->selection.question->output))
        text_format(&check->said,
                    "That is case %zu of %zu, and it passed in smaller inputs: is something not "
                    "reset between cases?\n",
                    run->failed_case + 1, count);
    text_cut(&check->input, 0);
    text_add(&check->input, text_string(&run->input));
}

static zm_status try_fewer(CaseBatch *batch, const TestCase *cases, size_t count, bool *fails) {
    TRY(program_run(&batch->check->selection, cases, count, &batch->run));
    *fails = batch->run.result != RUN_RIGHT;
    if (*fails)
        keep_failure(batch, cases, count);
    return ZM_OK;
}

/* For cases that fail only together: drops what it can from each end, and then the middle. */
static zm_status shrink(CaseBatch *batch, const TestCase *cases, size_t count) {
    bool fails;
    for (size_t step = count / 2; step; step = fails ? step : step / 2) {
        fails = false;
        if (count > step)
            TRY(try_fewer(batch, cases, count - step, &fails));
        if (count > step && !fails) {
            TRY(try_fewer(batch, cases + step, count - step, &fails));
            cases += fails ? step : 0;
        }
        count -= fails ? step : 0;
    }
    return count > 2 ? try_fewer(batch, (TestCase[]){cases[0], cases[count - 1]}, 2, &fails)
                     : ZM_OK;
}

static zm_status narrow(CaseBatch *batch, const TestCase *cases, size_t count, bool *fails);

static zm_status narrow_parts(CaseBatch *batch, const TestCase *cases, size_t count, size_t parts,
                              bool *fails) {
    size_t step = (count + parts - 1) / parts;
    *fails = false;
    for (size_t at = 0; at < count && !*fails; at += step)
        TRY(narrow(batch, cases + at, count - at < step ? count - at : step, fails));
    return ZM_OK;
}

/* Keeps the smallest failure among the cases, if there is one. */
static zm_status narrow(CaseBatch *batch, const TestCase *cases, size_t count, bool *fails) {
    TRY(program_run(&batch->check->selection, cases, count, &batch->run));
    *fails = batch->run.result != RUN_RIGHT;
    if (!*fails)
        return ZM_OK;
    if (batch->run.result == RUN_TIMEOUT && count > 1) {
        TRY(narrow_parts(batch, cases, count, PARTS_AFTER_TIMEOUT, fails));
        if (!*fails && batch->room > (count + 3) / 4)
            batch->room = (count + 3) / 4;
        return ZM_OK;
    }
    keep_failure(batch, cases, count);
    if (count == 1)
        return ZM_OK;
    bool part_fails;
    TRY(narrow_parts(batch, cases, batch->run.failed_case + 1, 2, &part_fails));
    return part_fails ? ZM_OK : shrink(batch, cases, count);
}

static int by_size(const void *left, const void *right) {
    const TestCase *a = left, *b = right;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static zm_status flush(void *user) {
    CaseBatch *batch = user;
    size_t count = batch->count;
    batch->count = 0;
    qsort(batch->cases, count, sizeof(TestCase), by_size);
    bool fails;
    return count ? narrow(batch, batch->cases, count, &fails) : ZM_OK;
}

static zm_status gather(void *user, const Value *values, const Answer *answer, Wide size) {
    CaseBatch *batch = user;
    const Selection *selection = &batch->check->selection;
    const Ranges *ranges = &selection->question->ranges;
    Value *copy = batch->values + batch->count * ranges_width(ranges);
    ranges_copy_position(ranges, values, copy);
    TestCase *added = &batch->cases[batch->count];
    value_free(ranges->context, &added->expected);
    *added = (TestCase){size, batch->count, copy, answer->winner, value_none()};
    if (!field_is_winner(selection->field) && answer_has(answer, selection->field))
        TRY(value_copy(ranges->context, &answer->value[selection->field], &added->expected));
    return ++batch->count < batch->room ? ZM_OK : flush(batch);
}

zm_status check_program(Check *check) {
    const Question *question = check->selection.question;
    Context *context = question->context;
    const char *command = option_text(&question->options, &option_program);
    if (!command[strspn(command, " \t\n")])
        return fail_input(context, "--program is empty: give a command, such as ./a.out");
    CaseBatch batch = {.check = check,
                       .cases = memory_new(context, BATCH, sizeof(TestCase)),
                       .room = BATCH,
                       .run = {.input = text_new(context), .account = text_new(context)}};
    if (batch.cases)
        batch.values =
            memory_new(context, BATCH * ranges_width(&question->ranges) + 1, sizeof(Value));
    zm_status status =
        batch.values ? check_walk(check, &(Tester){gather, flush, &batch}) : ZM_LIMIT;
    text_free(&batch.run.input);
    text_free(&batch.run.account);
    for (size_t i = 0; batch.cases && i < BATCH; i++)
        value_free(context, &batch.cases[i].expected);
    memory_free(context, batch.values);
    memory_free(context, batch.cases);
    return status;
}
