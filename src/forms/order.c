/* Compares forms: a <= b unless Left has an option of a that is at least b, or Right has an option
 * of b that is at most a. If only one of them is a number, its own options never matter. */
#include "forms/parts.h"

static bool plain_is_below(Plain a, Plain b) {
    int64_t ups = b.ups - a.ups;
    if (a.number != b.number)
        return a.number < b.number;
    return ups > 1 || (ups == 1 && (a.star ^ b.star) != 1);
}

/* Whether the player has a move in `form` to something at least as good as `other`. */
ALWAYS_INLINE bool can_match(Forms *forms, Player player, Form form, Form other) {
    if (forms->records[form].is_number)
        return false;
    EACH_OPTION (option, forms, form, player)
        if (is_no_better(forms, player, other, option))
            return true;
    return false;
}

bool form_is_below(Forms *forms, Form a, Form b) {
    Plain x, y;
    if (forms->records[a].plain && form_is_plain(forms, b, &y) && form_is_plain(forms, a, &x))
        return plain_is_below(x, y);
    Cache *cache = orders_for(forms, forms->records[a].rough);
    bool result;
    if (order_find(cache, order_key(a, b), &result) || !forms_enter(forms))
        return result;
    uint64_t began = cache->stores;
    result = !can_match(forms, LEFT, a, b) && !can_match(forms, RIGHT, b, a);
    forms_leave(forms);
    order_keep(forms, cache, order_key(a, b), result, began);
    return result;
}

bool form_at_most(Forms *forms, Form a, Form b) { return is_no_better(forms, LEFT, a, b); }

bool form_sum_is_won(Forms *forms, Form a, Form b, Player mover) {
    return !is_no_better(forms, mover, a, form_negate(forms, b));
}
