/* Keeps each form once. */
#include "forms/parts.h"

#include <stdlib.h>

enum { STEPS_PER_POLL = 1024, ROUGH_FRACTION_BITS = 16, MOST_FORMS = INT32_MAX };
#define PLAIN_MARK UINT32_MAX

zm_status forms_new(Context *context, Forms **out) {
    Forms *forms = *out = memory_new(context, 1, sizeof *forms);
    if (!forms)
        return ZM_LIMIT;
    forms->context = forms->definitions.context = forms->facts.context = context;
    forms->steps_left = STEPS_PER_POLL;
    if (caches_open(forms))
        form_of_number(forms, 0);
    zm_status status = forms_status(forms);
    if (status != ZM_OK)
        forms_release(out);
    return status;
}

void forms_release(Forms **held) {
    Forms *forms = *held;
    if (!forms)
        return;
    key_table_free(&forms->definitions);
    key_table_free(&forms->facts);
    void *const blocks[] = {
        forms->records,         forms->stack,         forms->corners, forms->orders[0].slots,
        forms->orders[1].slots, forms->results.slots, forms};
    Context *context = forms->context;
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        memory_free(context, blocks[i]);
    *held = NULL;
}

zm_status forms_status(Forms *forms) {
    zm_status status = forms->status;
    forms->status = ZM_OK;
    return status;
}

void forms_count_work(Forms *forms, WorkCounter *count, void *user) {
    forms->count_work = count;
    forms->work_user = user;
}

size_t forms_count(const Forms *forms) { return forms->count; }

static Form refuse_depth(Forms *forms) {
    if (forms->status == ZM_OK)
        forms->status = fail_limit(forms->context,
                                   "a canonical form nests more than %d deep, which is the limit: "
                                   "take a smaller game",
                                   FORM_MAX_DEPTH);
    return FORM_ZERO;
}

Form forms_refuse_number(Forms *forms) {
    if (forms->status == ZM_OK)
        forms->status = fail_limit(forms->context, "a value passes the limits: " DYADIC_LIMITS
                                                   ", and ups and stars below 2^31");
    return FORM_ZERO;
}

bool forms_poll(Forms *forms) {
    forms->steps_left = STEPS_PER_POLL;
    if (forms->calls >= MOST_CALLS)
        refuse_depth(forms);
    return forms->status == ZM_OK &&
           forms_note(forms, forms->count_work ? forms->count_work(forms->work_user, STEPS_PER_POLL)
                                               : context_poll(forms->context));
}

/* Finds or adds a definition. Its cell is its form plus 1, or 0 if it is new. The place is that of
 * its second word. There is then room for one more record. */
static uint64_t *define(Forms *forms, const uint32_t *words, size_t count, uint32_t *place) {
    KeyTable *table = &forms->definitions;
    Handle handle;
    size_t size;
    if (forms->status == ZM_OK && (forms->count >= MOST_FORMS || table->used + count > INT32_MAX))
        forms->status = fail_limit(forms->context, "the canonical forms pass 16 GiB, which is the "
                                                   "limit: take a smaller game");
    if (forms->status != ZM_OK ||
        !forms_note(forms, memory_grow(forms->context, &forms->records, &forms->room,
                                       forms->count + 1, sizeof(Record))) ||
        !forms_note(forms, key_table_add_bytes(table, words, count * sizeof *words, &handle)))
        return NULL;
    const char *bytes = key_table_bytes(table, handle, &size);
    *place = (uint32_t)((size_t)(bytes - (const char *)table->entries) / sizeof *words + 1);
    return key_table_cell(table, handle);
}

Form form_of_plain(Forms *forms, Plain plain) {
    if (!dyadic_fits(plain.number) || plain.star > PLAIN_MOST || plain.ups > PLAIN_MOST ||
        plain.ups < -PLAIN_MOST)
        return forms_refuse_number(forms);
    uint32_t words[] = {PLAIN_MARK, (uint32_t)plain.ups, (uint32_t)plain.star, 0, 0, 0, 0}, place;
    memcpy(words + 3, &plain.number, sizeof plain.number);
    uint64_t *cell = define(forms, words, COUNT_OF(words), &place);
    if (!cell)
        return FORM_ZERO;
    if (!*cell) {
        Wide scaled = plain.number >> (DYADIC_FRACTION_BITS - ROUGH_FRACTION_BITS);
        int32_t rough = (int32_t)wide_max(INT32_MIN, wide_min(scaled, INT32_MAX));
        forms->records[forms->count] = (Record){.rough = {rough, rough},
                                                .plain = place,
                                                .is_number = !plain.ups && !plain.star,
                                                .is_all_small = !plain.number};
        *cell = ++forms->count;
    }
    return (Form)(*cell - 1);
}

bool form_is_plain(const Forms *forms, Form form, Plain *out) {
    if (!forms->records[form].plain)
        return false;
    const uint32_t *words = table_words(forms, forms->records[form].plain);
    out->ups = (int32_t)words[0];
    out->star = words[1];
    memcpy(&out->number, words + 2, sizeof out->number);
    return true;
}

bool form_is_number(const Forms *forms, Form form) { return forms->records[form].is_number; }
bool form_is_all_small(const Forms *forms, Form form) { return forms->records[form].is_all_small; }

uint32_t form_option_count(Forms *forms, Form form, Player player) {
    return count_options(forms, form, player);
}

Form form_option(const Forms *forms, Form form, Player player, uint32_t index) {
    return option_at(forms, form, player, index);
}

Braces braces_open(Forms *forms) {
    Braces braces = {.first = forms->stack_count}, head = braces;
    braces_push(forms, &head, LEFT, 0);
    return braces;
}

void braces_drop(Forms *forms, const Braces *braces) { forms->stack_count = braces->first; }

static int compare_handles(const void *a, const void *b) {
    return ORDER(*(const Form *)a, *(const Form *)b);
}

static void sort_handles(Form *handles, size_t count) {
    enum { FEW = 24 };
    if (count > FEW)
        qsort(handles, count, sizeof *handles, compare_handles);
    for (size_t i = 1; i < count; i++) {
        Form handle = handles[i];
        size_t place = i;
        for (; place && handles[place - 1] > handle; place--)
            handles[place] = handles[place - 1];
        handles[place] = handle;
    }
}

/* Makes the braces' words a definition, and gives their count. */
static size_t spell_braces(Forms *forms, const Braces *braces) {
    forms->stack[braces->first] = braces->counts[LEFT];
    for (Player player = LEFT; player <= RIGHT; player++)
        sort_handles(forms->stack + braces_start(braces, player), braces->counts[player]);
    return 1 + (size_t)braces->counts[LEFT] + braces->counts[RIGHT];
}

bool braces_find(Forms *forms, const Braces *braces, Form *out) {
    size_t size = spell_braces(forms, braces) * sizeof(Form);
    Handle handle = key_table_find_bytes(&forms->definitions, forms->stack + braces->first, size);
    uint64_t cell = handle ? *key_table_cell(&forms->definitions, handle) : 0;
    *out = (Form)(cell - 1);
    return cell;
}

static uint64_t *define_by_options(Forms *forms, const Braces *braces, uint32_t *place) {
    braces_drop(forms, braces);
    if (forms->status != ZM_OK)
        return NULL;
    return define(forms, forms->stack + braces->first, spell_braces(forms, braces), place);
}

Form braces_define(Forms *forms, const Braces *braces) {
    Record record = {.rough = {INT32_MIN, INT32_MAX},
                     .counts = {braces->counts[LEFT], braces->counts[RIGHT]},
                     .is_all_small = true};
    uint64_t *cell = define_by_options(forms, braces, &record.options);
    if (!cell || *cell)
        return cell ? (Form)(*cell - 1) : FORM_ZERO;
    assert(record.counts[LEFT] && record.counts[RIGHT]);
    for (uint32_t i = 0; i < record.counts[LEFT] + record.counts[RIGHT]; i++) {
        const Record *option = &forms->records[table_words(forms, record.options)[i]];
        if (i < record.counts[LEFT] && option->rough[RIGHT] > record.rough[LEFT])
            record.rough[LEFT] = option->rough[RIGHT];
        if (i >= record.counts[LEFT] && option->rough[LEFT] < record.rough[RIGHT])
            record.rough[RIGHT] = option->rough[LEFT];
        record.depth = option->depth > record.depth ? option->depth : record.depth;
        record.is_all_small &= option->is_all_small;
    }
    if (++record.depth > FORM_MAX_DEPTH)
        return refuse_depth(forms);
    forms->records[forms->count] = record;
    *cell = ++forms->count;
    return (Form)(*cell - 1);
}

static void push_options(Forms *forms, Braces *braces, Player player, Plain plain) {
    int sign = player ? -1 : 1, exponent = dyadic_exponent(plain.number);
    int64_t ups = sign * plain.ups, star = plain.star;
    Dyadic x = plain.number;
    if (!ups && !star && (exponent || sign * x > 0))
        braces_push(forms, braces, player,
                    form_of_number(forms, x - sign * (DYADIC_ONE >> exponent)));
    if (ups > 0 || (ups == -1 && star == 1))
        braces_push(forms, braces, player, form_of_number(forms, x));
    if (ups == 1 && star == 1)
        braces_push(forms, braces, player, form_of_plain(forms, (Plain){x, 0, 1}));
    else if (ups < -1 || (ups == -1 && star != 1))
        braces_push(forms, braces, player,
                    form_of_plain(forms, (Plain){x, plain.ups + sign, star ^ 1}));
    for (int64_t less = 0; !ups && less < star && forms_enter(forms); less++, forms_leave(forms))
        braces_push(forms, braces, player, form_of_plain(forms, (Plain){x, 0, less}));
}

void form_list_options(Forms *forms, Form form) {
    Plain plain = {0};
    form_is_plain(forms, form, &plain);
    Braces braces = braces_open(forms);
    push_options(forms, &braces, LEFT, plain);
    push_options(forms, &braces, RIGHT, plain);
    uint32_t place;
    uint64_t *cell = define_by_options(forms, &braces, &place);
    if (!cell)
        return;
    *cell = (uint64_t)form + 1;
    forms->records[form].options = place;
    memcpy(forms->records[form].counts, braces.counts, sizeof braces.counts);
}

bool fact_find(const Forms *forms, Fact fact, Form form, uint64_t *out) {
    const uint32_t key[] = {fact, form};
    Handle handle = key_table_find_bytes(&forms->facts, key, sizeof key);
    *out = handle ? *key_table_cell(&forms->facts, handle) : 0;
    return handle;
}

void fact_keep(Forms *forms, Fact fact, Form form, uint64_t value) {
    const uint32_t key[] = {fact, form};
    Handle handle;
    if (forms->status == ZM_OK &&
        forms_note(forms, key_table_add_bytes(&forms->facts, key, sizeof key, &handle)))
        *key_table_cell(&forms->facts, handle) = value;
}
