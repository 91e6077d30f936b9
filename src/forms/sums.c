/* Sums, negatives, multiples and copies of forms. */
#include "forms/parts.h"

/* Adding a number to a form that is none adds it to each option, and the result is canonical. */
static Form translate(Forms *forms, Form form, Form number) {
    Braces braces = braces_open(forms);
    for (Player player = LEFT; player <= RIGHT; player++)
        EACH_OPTION (option, forms, form, player)
            braces_push(forms, &braces, player, form_add(forms, option, number));
    return braces_define(forms, &braces);
}

static Form add_by_options(Forms *forms, Form a, Form b) {
    Braces braces = braces_open(forms);
    for (Player player = LEFT; player <= RIGHT; player++) {
        EACH_OPTION (option, forms, a, player)
            braces_add(forms, &braces, player, form_add(forms, option, b));
        EACH_OPTION (option, forms, b, player)
            braces_add(forms, &braces, player, form_add(forms, a, option));
    }
    return braces_close(forms, &braces);
}

/* If either is plain, b is. */
static Form add_afresh(Forms *forms, Form a, Form b) {
    Plain x, y;
    if (!form_is_plain(forms, b, &y))
        return forms->records[a].negative == b ? FORM_ZERO : add_by_options(forms, a, b);
    if (form_is_plain(forms, a, &x))
        return form_of_plain(forms, (Plain){x.number + y.number, x.ups + y.ups, x.star ^ y.star});
    if (forms->records[b].is_number)
        return translate(forms, a, b);
    if (!y.number)
        return add_by_options(forms, a, b);
    Form small = form_of_plain(forms, (Plain){0, y.ups, y.star});
    return form_add(forms, form_add(forms, a, small), form_of_number(forms, y.number));
}

Form form_add(Forms *forms, Form a, Form b) {
    if (a == FORM_ZERO || b == FORM_ZERO)
        return a | b;
    Form low = a < b ? a : b, high = a < b ? b : a, sum;
    if (result_find(forms, RECIPE_SUM, low, high, &sum) || !forms_enter(forms))
        return sum;
    uint64_t began = forms->results.stores;
    sum = forms->records[a].plain ? add_afresh(forms, b, a) : add_afresh(forms, a, b);
    forms_leave(forms);
    result_keep(forms, RECIPE_SUM, low, high, sum, began);
    return sum;
}

static Form exchange_players(Forms *forms, Form form) {
    Braces braces = braces_open(forms);
    for (Player player = LEFT; player <= RIGHT; player++)
        EACH_OPTION (option, forms, form, opponent(player))
            braces_push(forms, &braces, player, form_negate(forms, option));
    return braces_define(forms, &braces);
}

Form form_negate(Forms *forms, Form form) {
    Form negative = forms->records[form].negative;
    if (negative || form == FORM_ZERO || !forms_enter(forms))
        return negative;
    Plain plain;
    negative = form_is_plain(forms, form, &plain)
                   ? form_of_plain(forms, (Plain){-plain.number, -plain.ups, plain.star})
                   : exchange_players(forms, form);
    forms_leave(forms);
    if (forms->status == ZM_OK) {
        forms->records[form].negative = negative;
        forms->records[negative].negative = form;
    }
    return negative;
}

Form form_times(Forms *forms, int64_t times, Form form) {
    Form sum = FORM_ZERO, power = times < 0 ? form_negate(forms, form) : form;
    for (uint64_t rest = times < 0 ? -(uint64_t)times : (uint64_t)times; rest; rest >>= 1) {
        sum = rest & 1 ? form_add(forms, sum, power) : sum;
        power = rest > 1 ? form_add(forms, power, power) : power;
    }
    return sum;
}

static Form copy(Forms *forms, const Forms *source, Form form, KeyTable *copies) {
    Plain plain;
    Handle handle;
    if (form_is_plain(source, form, &plain))
        return form_of_plain(forms, plain);
    if (!forms_note(forms, key_table_add_bytes(copies, &form, sizeof form, &handle)))
        return FORM_ZERO;
    if (!*key_table_cell(copies, handle) && forms_enter(forms)) {
        Braces braces = braces_open(forms);
        for (Player player = LEFT; player <= RIGHT; player++)
            for (uint32_t i = 0; i < source->records[form].counts[player]; i++)
                braces_push(forms, &braces, player,
                            copy(forms, source, option_at(source, form, player, i), copies));
        Form copied = braces_define(forms, &braces);
        *key_table_cell(copies, handle) = copied;
        forms_leave(forms);
    }
    return (Form)*key_table_cell(copies, handle);
}

Form form_import(Forms *forms, const Forms *source, Form form) {
    KeyTable copies = {.context = forms->context};
    Form copied = copy(forms, source, form, &copies);
    key_table_free(&copies);
    return copied;
}
