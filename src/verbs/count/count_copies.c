/* count --copies. The summary has the number of positions under each nim value, and a total under
 * PICKS_LOSING or PICKS_WINNING if those sums are to be counted. */
#include "verbs/count/count.h"

#include "base/memory.h"
#include "verbs/count/groups.h"
#include "verbs/count/sums.h"

enum { PICKS_LOSING = -1, PICKS_WINNING = -2, SMALL_VALUES = 1 << 12 };

typedef struct Histogram {
    Question *question;
    Wide *small; /* the counts of small nim values, which are nearly all */
} Histogram;

static zm_status refuse_game(const Question *question) {
    return fail_input(
        question->context,
        "--copies adds positions by their nim values, which %s lacks here: they exist "
        "only in impartial, finite games under normal play",
        question->game->name);
}

static zm_status count(void *user, const Value *values, const Answer *answer, uint64_t positions) {
    (void)values;
    Histogram *histogram = user;
    if (!answer_has(answer, FIELD_NIM))
        return refuse_game(histogram->question);
    Wide nim = answer_integer(answer, FIELD_NIM);
    if (nim >= SMALL_VALUES)
        return summary_add(&histogram->question->summary, (int64_t)nim, positions);
    histogram->small[nim] += positions;
    return ZM_OK;
}

/* A --where on fields is about the sum, of which only the winner is known. */
static zm_status pick_winners(Question *question, CountFilter *filter) {
    const Selection *selection = &filter->selection;
    if (selection->where_fields & ~(FIELD_BIT(FIELD_WINNER) | FIELD_BIT(FIELD_NAME)) ||
        (selection->where_fields && selection->parameters_named))
        return fail_input(
            question->context,
            "--where: with --copies it may name either parameters, to pick the parts, "
            "or the winner of the sum: for a nim value of 0, write --winner second");
    for (Winner winner = WINNER_FIRST; winner <= WINNER_SECOND; winner++) {
        bool picked;
        TRY(filter_passes(filter, question->ranges.values, &(Answer){.winner = winner}, &picked));
        if (picked)
            TRY(summary_add(&question->summary,
                            winner == WINNER_FIRST ? PICKS_WINNING : PICKS_LOSING, 1));
    }
    return ZM_OK;
}

zm_status copies_run(Question *question, CountFilter *filter) {
    if (!(question->game->offered & FIELD_BIT(FIELD_NIM)) ||
        option_given(&question->options, &option_misere))
        return refuse_game(question);
    TRY(pick_winners(question, filter));
    Histogram histogram = {question, memory_new(question->context, SMALL_VALUES, sizeof(Wide))};
    if (!histogram.small)
        return ZM_LIMIT;
    filter->selection.wanted = FIELD_BIT(FIELD_WINNER) | FIELD_BIT(FIELD_NIM);
    zm_status status = count_answers(&filter->selection, count, &histogram);
    for (int64_t nim = 0; nim < SMALL_VALUES && status == ZM_OK; nim++)
        if (histogram.small[nim])
            status = summary_add(&question->summary, nim, histogram.small[nim]);
    memory_free(question->context, histogram.small);
    return status;
}

zm_status copies_conclude(Question *question, mpz_t out) {
    const Summary *summary = &question->summary;
    const Options *options = &question->options;
    NimCount *histogram = memory_new(question->context, summary->count, sizeof *histogram);
    if (!histogram)
        return ZM_LIMIT;
    size_t values = 0;
    for (const Total *total = summary->totals; total < summary->totals + summary->count; total++)
        if (total->key >= 0 && mpz_sgn(total->amount) > 0)
            histogram[values++] = (NimCount){(uint64_t)total->key, total->amount};
    Sums sums = {(uint64_t)option_number(options, &option_copies, 0),
                 option_given(options, &option_unordered),
                 (uint64_t)option_number(options, &option_mod, 0)};
    mpz_t losing, all;
    mpz_inits(losing, all, NULL);
    zm_status status = sums_count(question->context, histogram, values, &sums, losing, all);
    if (status == ZM_OK)
        status = big_try_room(question->context, all);
    if (status == ZM_OK && summary_total(summary, PICKS_WINNING))
        mpz_sub(out, all, losing);
    if (status == ZM_OK && summary_total(summary, PICKS_LOSING))
        mpz_add(out, out, losing);
    mpz_clears(losing, all, NULL);
    memory_free(question->context, histogram);
    return status;
}
