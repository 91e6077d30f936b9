/* Birthdays and atomic weights. */
#include "forms/parts.h"

/* A plain form's own measure; or else `step` more than the greatest of the options'. */
static int64_t measure(Forms *forms, Form form, Fact fact, int64_t (*of_plain)(Plain), int step) {
    Plain plain;
    uint64_t known;
    if (form_is_plain(forms, form, &plain))
        return of_plain(plain);
    if (fact_find(forms, fact, form, &known) || !forms_enter(forms))
        return (int64_t)known;
    Wide most = 0;
    for (Player player = LEFT; player <= RIGHT; player++)
        EACH_OPTION (option, forms, form, player)
            most = wide_max(most, measure(forms, option, fact, of_plain, step) + step);
    forms_leave(forms);
    fact_keep(forms, fact, form, (uint64_t)most);
    return (int64_t)most;
}

/* Each up adds a day and flips the star's last bit, down to a star or to ^*, which takes two. */
static int64_t birthday_of_plain(Plain plain) {
    int exponent = dyadic_exponent(plain.number);
    int64_t ups = plain.ups < 0 ? -plain.ups : plain.ups, star = plain.star ^ (ups & 1);
    return dyadic_floor(dyadic_abs(plain.number)) + (exponent ? exponent + 1 : 0) + ups +
           (ups && !star ? 1 : star);
}

int64_t form_birthday(Forms *forms, Form form) {
    return measure(forms, form, FACT_BIRTHDAY, birthday_of_plain, 1);
}

static int64_t largest_star_of_plain(Plain plain) { return plain.star | (plain.ups != 0); }

int64_t form_largest_star(Forms *forms, Form form) {
    return measure(forms, form, FACT_LARGEST_STAR, largest_star_of_plain, 0);
}

/* An option's weight, less 2 for Left and plus 2 for Right. */
static Form adjusted_weight(Forms *forms, Form option, Player player) {
    return form_add(forms, form_atomic_weight(forms, option),
                    form_of_number(forms, dyadic_of(player ? 2 : -2)));
}

/* The best integer for the player that is not as good as any adjusted weight of the opponent's. */
static Form best_integer(Forms *forms, Form form, Player player) {
    int sign = player ? -1 : 1;
    Wide best = INT64_MAX;
    EACH_OPTION (option, forms, form, opponent(player)) {
        Form weight = adjusted_weight(forms, option, opponent(player));
        int64_t most = dyadic_floor(sign * form_thermograph(forms, weight).stops[player]);
        most -= is_no_better(forms, player, weight, form_of_number(forms, dyadic_of(sign * most)));
        best = wide_min(best, most);
    }
    return form_of_number(forms, dyadic_of(sign * (int64_t)best));
}

/* The calculus of Winning Ways, chapter 8. */
static Form weigh(Forms *forms, Form form) {
    Braces braces = braces_open(forms);
    for (Player player = LEFT; player <= RIGHT; player++)
        EACH_OPTION (option, forms, form, player)
            braces_add(forms, &braces, player, adjusted_weight(forms, option, player));
    Form weight = braces_close(forms, &braces);
    Plain plain;
    if (!form_is_plain(forms, weight, &plain) || plain.ups || plain.star ||
        dyadic_exponent(plain.number))
        return weight;
    Form remote = form_of_plain(forms, (Plain){.star = form_largest_star(forms, form) + 1});
    for (Player player = LEFT; player <= RIGHT; player++)
        if (is_no_better(forms, player, remote, form))
            return best_integer(forms, form, player);
    return FORM_ZERO;
}

Form form_atomic_weight(Forms *forms, Form form) {
    Plain plain;
    uint64_t weight;
    if (form_is_plain(forms, form, &plain))
        return form_of_number(forms, dyadic_of(plain.ups));
    if (fact_find(forms, FACT_WEIGHT, form, &weight) || !forms_enter(forms))
        return (Form)weight;
    weight = weigh(forms, form);
    forms_leave(forms);
    fact_keep(forms, FACT_WEIGHT, form, weight);
    return (Form)weight;
}
