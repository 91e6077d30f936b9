/* The fields that follow from a canonical form, or from a genus. */
#pragma once

#include "forms/forms.h"
#include "forms/genus.h"
#include "games/answer.h"

/* Holds their text. It starts as zeros. */
typedef struct ValueTexts {
    Text of[FIELD_BIRTHDAY - FIELD_VALUE];
} ValueTexts;
void value_texts_free(ValueTexts *texts);

/* Sets those of VALUE_FIELDS that are wanted, with text that lasts until the next call. A form is
 * cut after `most` characters. The atomic weight is left out unless the form is all-small. */
zm_status value_fields_set(Context *context, Forms *forms, Form form, FieldSet wanted, size_t most,
                           ValueTexts *texts, Answer *answer);

/* The same for MISERE_FIELDS. Without FIELD_GENUS, only the misère nim value is read. */
zm_status genus_fields_set(const Genus *genus, FieldSet wanted, Text *text, Answer *answer);

#define NOT_ALL_SMALL                                                                              \
    "has no atomic weight, since it is not all-small: somewhere one player can move and the "      \
    "other cannot"

/* Whether a claim for a field is its true value. A form or a fraction may be spelt in any way, and
 * text that spells none is ZM_BAD_INPUT, in a message that starts with `place`. */
zm_status field_agrees(Context *context, const char *place, const Value *said, const Value *truth,
                       bool *out);
