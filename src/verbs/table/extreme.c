#include "verbs/table/extreme.h"

const Option option_max = {TAKES(TEXT, "max", "EXPR"),
                           .help = "only the rows at which this number is greatest"};
const Option option_min = {TAKES(TEXT, "min", "EXPR"), .help = "only those at which it is least"};

zm_status extreme_begin(Extreme *extreme, Selection *selection) {
    Question *question = selection->question;
    const Options *options = &question->options;
    TRY(option_excludes(question->context, options, &option_max,
                        OPTIONS(&option_min, &option_shard)));
    TRY(option_excludes(question->context, options, &option_min, OPTIONS(&option_shard)));
    Expr *expr;
    extreme->selection = selection;
    extreme->sign = option_given(options, &option_min) ? -1 : 1;
    TRY(selection_compile(selection, extreme->sign > 0 ? "--max" : "--min", &expr,
                          &extreme->named));
    if (!expr)
        return ZM_OK;
    if (question->output.format == FORMAT_TESTS)
        return fail_input(question->context, "--format tests takes no --max or --min: find that "
                                             "number first, and give it in --where");
    TRY(real_try_room(question->context));
    expr_allow_fractions(extreme->expr = expr);
    real_init(&extreme->best);
    real_init(&extreme->present);
    return ZM_OK;
}

void extreme_free(Extreme *extreme) {
    if (!extreme->expr)
        return;
    real_clear(&extreme->best);
    real_clear(&extreme->present);
}

/* Above 0 if the position beats the best so far. One where the expression is nil beats none. */
static zm_status rank(Extreme *extreme, const Value *values, const Answer *answer, int *out) {
    Row *row = &extreme->selection->row;
    Value number;
    row_fill(row, values, answer);
    TRY(expr_value(extreme->expr, row->cells, &number));
    *out = -1;
    if (number.kind == VALUE_NONE)
        return ZM_OK;
    if (number.kind == VALUE_INTEGER) {
        real_set_wide(&extreme->present, number.number);
    } else if (number.kind == VALUE_DIGITS || number.kind == VALUE_FRACTION) {
        TRY(real_try_room(row->game->context));
        real_set_fraction(&extreme->present, number.text);
    } else {
        return expr_refuse(extreme->expr, row->cells, &number,
                           "but only numbers have a greatest and a least: give one such as mean");
    }
    *out = extreme->has_best ? extreme->sign * mpq_cmp(extreme->present.low, extreme->best.low) : 1;
    return ZM_OK;
}

static zm_status offer(void *user, const Value *values) {
    Extreme *extreme = user;
    Answer answer;
    bool picked;
    int order = 0;
    TRY(selection_solve(extreme->selection, values, &answer, &picked));
    if (picked)
        TRY(rank(extreme, values, &answer, &order));
    if (order > 0)
        mpq_swap(extreme->best.low, extreme->present.low);
    extreme->has_best |= order > 0;
    return ZM_OK;
}

zm_status extreme_find(Extreme *extreme) {
    return ranges_each(&extreme->selection->question->ranges, offer, extreme);
}

zm_status extreme_is_at(Extreme *extreme, const Value *values, const Answer *answer, bool *out) {
    int order;
    TRY(rank(extreme, values, answer, &order));
    *out = order == 0;
    return ZM_OK;
}
