/* Cooling and heating. */
#include "forms/parts.h"

/* Changes each option in the same way, and then pays its player `gain`. */
static Form change_options(Forms *forms, Form form, Form (*change)(Forms *, Form, Form), Form by,
                           Form gain) {
    Braces braces = braces_open(forms);
    for (Player player = LEFT; player <= RIGHT; player++, gain = form_negate(forms, gain))
        EACH_OPTION (option, forms, form, player)
            braces_add(forms, &braces, player, form_add(forms, change(forms, option, by), gain));
    return braces_close(forms, &braces);
}

static Form cool(Forms *forms, Form form, Form by) {
    Form cooled;
    if (result_find(forms, RECIPE_COOL, form, by, &cooled) || !forms_enter(forms))
        return cooled;
    uint64_t began = forms->results.stores;
    Thermograph graph = form_thermograph(forms, form);
    Plain tax = {0};
    form_is_plain(forms, by, &tax);
    cooled = tax.number > graph.temperature
                 ? form_of_number(forms, graph.mean)
                 : change_options(forms, form, cool, by, form_negate(forms, by));
    forms_leave(forms);
    result_keep(forms, RECIPE_COOL, form, by, cooled, began);
    return cooled;
}

Form form_cool(Forms *forms, Form form, Dyadic temperature) {
    assert(temperature > -DYADIC_ONE);
    return temperature ? cool(forms, form, form_of_number(forms, temperature)) : form;
}

Form form_heat(Forms *forms, Form form, Form by) {
    Form heated;
    if (form_is_number(forms, form) || by == FORM_ZERO)
        return form;
    if (result_find(forms, RECIPE_HEAT, form, by, &heated) || !forms_enter(forms))
        return heated;
    uint64_t began = forms->results.stores;
    heated = change_options(forms, form, form_heat, by, by);
    forms_leave(forms);
    result_keep(forms, RECIPE_HEAT, form, by, heated, began);
    return heated;
}
