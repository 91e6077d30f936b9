#include "games/value_fields.h"

#include "base/cleanup.h"
#include "forms/notation.h"
#include "forms/thermograph.h"

void value_texts_free(ValueTexts *texts) {
    for (size_t i = 0; i < COUNT_OF(texts->of); i++)
        if (texts->of[i].context)
            text_free(&texts->of[i]);
}

static zm_status spell_field(Forms *forms, Form form, Field field, size_t most, Text *out) {
    if (field == FIELD_VALUE || field == FIELD_ATOMIC_WEIGHT)
        return form_write(forms, field == FIELD_VALUE ? form : form_atomic_weight(forms, form),
                          most, out);
    if (field == FIELD_OUTCOME) {
        text_add(out, outcome_letter(form_sum_is_won(forms, form, FORM_ZERO, LEFT),
                                     form_sum_is_won(forms, form, FORM_ZERO, RIGHT)));
        return ZM_OK;
    }
    Thermograph graph = form_thermograph(forms, form);
    dyadic_write(out, field == FIELD_MEAN          ? graph.mean
                      : field == FIELD_TEMPERATURE ? graph.temperature
                                                   : graph.stops[field == FIELD_RIGHT_STOP]);
    return ZM_OK;
}

zm_status value_fields_set(Context *context, Forms *forms, Form form, FieldSet wanted, size_t most,
                           ValueTexts *texts, Answer *answer) {
    if (!form_is_all_small(forms, form))
        wanted &= ~FIELD_BIT(FIELD_ATOMIC_WEIGHT);
    for (Field field = FIELD_VALUE; field < FIELD_BIRTHDAY; field++) {
        if (!(wanted & FIELD_BIT(field)))
            continue;
        Text *text = &texts->of[field - FIELD_VALUE];
        text_cut(text, 0);
        text->context = context;
        text->failed = false;
        TRY(spell_field(forms, form, field, most, text));
        TRY(forms_status(forms));
        TRY(text_status(text));
        answer_set_value(answer, field, value_spelt(field_table[field].kind, text->bytes));
    }
    if (wanted & FIELD_BIT(FIELD_BIRTHDAY))
        answer_set(answer, FIELD_BIRTHDAY, form_birthday(forms, form));
    return forms_status(forms);
}

zm_status genus_fields_set(const Genus *genus, FieldSet wanted, Text *text, Answer *answer) {
    if (wanted & FIELD_BIT(FIELD_MISERE_NIM))
        answer_set(answer, FIELD_MISERE_NIM, genus->values[1]);
    if (!(wanted & FIELD_BIT(FIELD_GENUS)))
        return ZM_OK;
    text_cut(text, 0);
    text->failed = false;
    genus_write(genus, text);
    answer_set_value(answer, FIELD_GENUS, value_text(text_string(text)));
    return text_status(text);
}

zm_status field_agrees(Context *context, const char *place, const Value *said, const Value *truth,
                       bool *out) {
    *out = value_alike(said, truth);
    if (*out || said->kind != VALUE_TEXT ||
        (truth->kind != VALUE_GAME && truth->kind != VALUE_FRACTION))
        return ZM_OK;
    CLEANUP(forms_release) Forms *forms = NULL;
    Form claimed, found;
    TRY(forms_new(context, &forms));
    TRY(form_read(forms, &(Reading){.place = place, .source = said->text}, &claimed));
    TRY(form_read(forms, &(Reading){.place = place, .source = truth->text}, &found));
    *out = claimed == found;
    return ZM_OK;
}
