/* Compares games by the definition: a <= b unless some Left option of a is at least b, or some
 * Right option of b is at most a. Numbers and nimbers have the options of their canonical forms.
 * Every option is older than its game, so a comparison ends.
 *
 * A form that equals a number is rejected, since values.c needs that. Each stop is kept as a cut:
 * 3x - 1 lies just below the number x, and 3x + 1 just above. A game equals a number exactly if its
 * Left cut lies below its Right cut (Conway, On Numbers and Games, chapter 9). */
#include "order.h"

enum { UNKNOWN = -1 };

typedef struct Comparison {
    Short a, b;
    size_t tried; /* of Left's options of a, and then of Right's options of b */
} Comparison;

Order order_new(Checker *checker) {
    return (Order){checker, .forms = allocate(checker, 1, sizeof(Form))};
}

size_t order_option_count(const Order *order, Short game, int side) {
    if (kind_of(game) == KIND_NUMBER)
        return game % ONE || (side == LEFT ? game > 0 : game < 0);
    return game < FORMS ? (size_t)(game - NIMBERS) : order->forms[game - FORMS].counts[side];
}

Short order_option(const Order *order, Short game, int side, size_t index) {
    if (kind_of(game) == KIND_NUMBER) {
        Short step = game % ONE ? game & -game : ONE; /* 1 over the denominator */
        return side == LEFT ? game - step : game + step;
    }
    if (kind_of(game) == KIND_NIMBER)
        return index ? NIMBERS + index : 0;
    const Form *form = &order->forms[game - FORMS];
    return order->options[form->first + (side == RIGHT ? form->counts[LEFT] : 0) + index];
}

static int recall(const Order *order, Short a, Short b) {
    if (a == b || (kind_of(a) == kind_of(b) && a < FORMS))
        return a == b || (a < b && a < NIMBERS);
    const Ledger *known = &order->known[a == TRIAL || b == TRIAL];
    size_t found = ledger_find(order->checker, known, (Short[]){a, b}, 2 * sizeof a);
    return found == UNLISTED ? UNKNOWN : (int)known->entries[found].value;
}

static void remember(Order *order, Short a, Short b, bool at_most) {
    ledger_add(order->checker, &order->known[a == TRIAL || b == TRIAL], (Short[]){a, b},
               2 * sizeof a, at_most);
}

/* Forms may nest to any depth, so the open comparisons are not on the C stack. */
bool order_at_most(Order *order, Short a, Short b) {
    for (size_t depth = 0;;) {
        int answer = recall(order, a, b);
        if (answer == UNKNOWN) {
            order->stack = enlarge(order->checker, order->stack, depth + 1, sizeof(Comparison));
            order->stack[depth++] = (Comparison){a, b, 0};
        } else if (depth == 0) {
            return answer;
        }
        Comparison *open = &order->stack[depth - 1];
        size_t next = open->tried++, lefts = order_option_count(order, open->a, LEFT);
        if (answer == 1 || next == lefts + order_option_count(order, open->b, RIGHT)) {
            a = open->a;
            b = open->b;
            remember(order, a, b, answer != 1);
            depth--;
        } else if (next < lefts) {
            a = open->b;
            b = order_option(order, open->a, LEFT, next);
        } else {
            a = order_option(order, open->b, RIGHT, next - lefts);
            b = open->a;
        }
        spend(order->checker, 1);
    }
}

/* No game is at most its Left option, or at least its Right option. Noting that saves a search,
 * and finds an option that is given twice. */
void trial_add(Order *order, int side, Short option) {
    Short a = side == LEFT ? TRIAL : option, b = side == LEFT ? option : TRIAL;
    if (recall(order, a, b) != UNKNOWN)
        return;
    remember(order, a, b, false);
    Form *trial = order->forms;
    size_t end = trial->first + trial->counts[LEFT] + trial->counts[RIGHT];
    order->options = enlarge(order->checker, order->options, end + 1, sizeof option);
    order->options[end] = option;
    trial->counts[side]++;
}

static void start_trial(Order *order, size_t first) {
    order->forms[0] = (Form){.first = first};
    ledger_clear(order->checker, &order->known[1]);
}

bool trial_equals(Order *order, Short game) {
    bool is_equal = order_at_most(order, TRIAL, game) && order_at_most(order, game, TRIAL);
    start_trial(order, order->forms[0].first);
    return is_equal;
}

static Short stop_of(const Order *order, Short game, int side) {
    if (kind_of(game) == KIND_FORM)
        return order->forms[game - FORMS].stops[side];
    int outward = side == LEFT ? -1 : 1;
    return kind_of(game) == KIND_NUMBER ? 3 * game + outward : -outward;
}

void trial_keep(Order *order) {
    Form form = order->forms[0];
    for (int side = LEFT; side <= RIGHT; side++)
        for (size_t i = 0; i < form.counts[side]; i++) {
            Short stop = stop_of(order, order_option(order, TRIAL, side, i), !side);
            if (i == 0 || (side == LEFT ? stop > form.stops[side] : stop < form.stops[side]))
                form.stops[side] = stop;
        }
    if (!form.counts[LEFT] || !form.counts[RIGHT] || form.stops[LEFT] < form.stops[RIGHT])
        reject(order->checker, "this form equals a number, so it must be written as that number");
    order->forms = enlarge(order->checker, order->forms, ++order->count + 1, sizeof form);
    order->forms[order->count] = form;
    start_trial(order, form.first + form.counts[LEFT] + form.counts[RIGHT]);
}
