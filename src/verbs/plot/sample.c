#include "verbs/plot/sample.h"

#include "base/cleanup.h"
#include "base/escape.h"
#include "forms/dyadic.h"
#include "question/row.h"

static bool is_drawn(Field field) {
    return field_table[field].kind != VALUE_TEXT || field_is_winner(field) ||
           field == FIELD_OUTCOME;
}

zm_status sample_choose_kind(const Game *game, Field field, SampleKind *out) {
    ValueKind kind = field_table[field].kind;
    *out = field == FIELD_OUTCOME                         ? SAMPLE_CLASS
           : kind == VALUE_FRACTION || kind == VALUE_GAME ? SAMPLE_DYADIC
                                                          : SAMPLE_INTEGER;
    if (is_drawn(field))
        return ZM_OK;
    FieldSet others = 0;
    for (Field other = 0; other < FIELD_COUNT; other++)
        others |= is_drawn(other) ? game->offered & FIELD_BIT(other) : 0;
    if (field == FIELD_GENUS) /* so it is misère play */
        others &= ~(VALUE_FIELDS | FIELD_BIT(FIELD_NIM));
    CLEANUP(text_free) Text names = text_new(game->context);
    write_field_names(&names, others);
    TRY(text_status(&names));
    return fail_input(game->context,
                      "--field %s: it is text, which plot cannot draw: list it with table, or "
                      "draw one of %s",
                      field_name(field), text_string(&names));
}

static Wide read_digits(const char **at) {
    Wide number = 0;
    for (; is_one_of(**at, "0123456789"); ++*at)
        number = number * 10 + (**at - '0');
    return number;
}

/* Reads what dyadic_write wrote. Any other form has more than digits and a stroke. */
static bool read_dyadic(const char *text, Dyadic *out) {
    const char *at = text + (*text == '-');
    Wide numerator = read_digits(&at), denominator = 1;
    if (*at == '/') {
        at++;
        denominator = read_digits(&at);
    }
    if (*at || !denominator)
        return false;
    *out = numerator * (DYADIC_ONE / denominator) * (*text == '-' ? -1 : 1);
    return true;
}

static zm_status refuse_form(const Game *game, const Value *position, Field field,
                             const char *form) {
    CLEANUP(text_free) Text place = text_new(game->context);
    write_position(&place, game, position);
    TRY(text_status(&place));
    return fail_input(game->context,
                      "--field %s: at %s it is %s, and plot draws only numbers: draw outcome, "
                      "mean, temperature, left_stop, right_stop or birthday",
                      field_name(field), excerpt(text_string(&place), place.length).text,
                      excerpt(form, strlen(form)).text);
}

zm_status sample_of(const Game *game, const Value *position, const Answer *answer, Field field,
                    Sample *out) {
    static const Outcome outcomes[] = {[WINNER_FIRST] = OUTCOME_FIRST,
                                       [WINNER_SECOND] = OUTCOME_SECOND,
                                       [WINNER_DRAW] = OUTCOME_DRAW};
    const Value *value = &answer->value[field];
    *out = (Sample){outcomes[answer->winner], .has_value = answer_has(answer, field)};
    if (!out->has_value)
        return ZM_OK;
    if (!value_has_text(value))
        out->value = answer_integer(answer, field);
    else if (field == FIELD_OUTCOME)
        out->value = (Wide)strcspn(CLASS_LETTERS, value->text);
    else if (!read_dyadic(value->text, &out->value))
        return refuse_form(game, position, field, value->text);
    return ZM_OK;
}
