/* What the files of this folder know of the forms.
 *
 * One table holds each form's definition, and so finds the form from it:
 *
 *     by options:  | Left's count | Left's options, rising | Right's options, rising |
 *     plain:       | PLAIN_MARK   | the Plain's number, ups and star |
 *
 * A plain form gets its options only when they are needed, so 10^18 costs what 1 does. Any
 * function may move the records, the table and the stack. */
#pragma once

#include "forms/forms.h"
#include "forms/thermograph.h"
#include "store/key_table.h"
#include "store/position.h"

typedef struct Record {
    /* The stops, rounded down and clamped. A strict inequality of these holds for the stops too. */
    int32_t rough[2];
    uint32_t options, plain; /* places in the table, in words; or 0 */
    uint32_t counts[2];
    Form negative; /* or 0 until it is known */
    uint16_t depth;
    bool is_number, is_all_small;
} Record;

/* Results that are kept for good, and those that a cache may forget. */
typedef enum Fact { FACT_BIRTHDAY, FACT_THERMOGRAPH, FACT_WEIGHT, FACT_LARGEST_STAR } Fact;
typedef enum Recipe { RECIPE_SUM = 1, RECIPE_COOL, RECIPE_HEAT } Recipe;

/* Each key has one slot, which a later key may take. A hit compares the whole key. */
typedef struct Cache {
    void *slots;
    unsigned bits;
    unsigned free_bits, slots_per_16_forms; /* it may grow to either size */
    uint64_t stores, stores_at_growth;
} Cache;

struct Forms {
    Context *context;
    zm_status status;
    Record *records;
    size_t count, room;
    KeyTable definitions, facts;
    Cache orders[2], results; /* the second is for comparisons of hot games */
    uint32_t original_number; /* stands for the game that is being reduced, in `orders` */
    Form *stack;              /* the options of all open braces */
    size_t stack_count, stack_room;
    Corner *corners; /* of all thermographs */
    size_t corner_count, corner_room;
    unsigned calls;      /* how deep the present recursion is */
    unsigned steps_left; /* until the next poll */
    WorkCounter *count_work;
    void *work_user;
};

/* Notes a failure, and tells whether there has been none. */
static inline bool forms_note(Forms *forms, zm_status status) {
    if (forms->status == ZM_OK)
        forms->status = status;
    return forms->status == ZM_OK;
}

/* Fails with ZM_LIMIT, and gives 0. */
Form forms_refuse_number(Forms *forms);

enum { MOST_CALLS = 5 * FORM_MAX_DEPTH };
bool forms_poll(Forms *forms);

/* Comes first in each recursive function, which must give up if it is false, and else leave. */
ALWAYS_INLINE bool forms_enter(Forms *forms) {
    bool may = (--forms->steps_left && forms->calls < MOST_CALLS && forms->status == ZM_OK) ||
               forms_poll(forms);
    forms->calls += may;
    return may;
}
ALWAYS_INLINE void forms_leave(Forms *forms) { forms->calls--; }

ALWAYS_INLINE const uint32_t *table_words(const Forms *forms, uint32_t place) {
    return (const uint32_t *)forms->definitions.entries + place;
}

void form_list_options(Forms *forms, Form form);

/* form_option_count and form_option. */
ALWAYS_INLINE uint32_t count_options(Forms *forms, Form form, Player player) {
    if (!forms->records[form].options)
        form_list_options(forms, form);
    return forms->records[form].counts[player];
}
ALWAYS_INLINE Form option_at(const Forms *forms, Form form, Player player, uint32_t index) {
    const Record *record = &forms->records[form];
    return table_words(forms, record->options)[(player ? record->counts[LEFT] : 0) + index];
}

#define EACH_OPTION(option, forms, form, player)                                                   \
    for (Form option##_count = count_options(forms, form, player), option##_index = 0, (option);   \
         option##_index < option##_count &&                                                        \
         ((option) = option_at(forms, form, player, option##_index), true);                        \
         option##_index++)

/* Adds an option that is known to be canonical. */
ALWAYS_INLINE void braces_push(Forms *forms, Braces *braces, Player player, Form option) {
    if (forms->stack_count == forms->stack_room &&
        !forms_note(forms, memory_grow(forms->context, &forms->stack, &forms->stack_room,
                                       forms->stack_count + 1, sizeof option)))
        return;
    forms->stack[forms->stack_count++] = option;
    braces->counts[player]++;
}

/* Where a player's options start in the stack. The word before them all is for a count. */
ALWAYS_INLINE size_t braces_start(const Braces *braces, Player player) {
    return braces->first + 1 + (player ? braces->counts[LEFT] : 0);
}

/* Sorts the options, and finds the form that has just these. */
bool braces_find(Forms *forms, const Braces *braces, Form *out);

/* Ends braces whose options are canonical, and are not those of a plain form. */
Form braces_define(Forms *forms, const Braces *braces);

bool fact_find(const Forms *forms, Fact fact, Form form, uint64_t *out);
void fact_keep(Forms *forms, Fact fact, Form form, uint64_t value);

/* No star among the form's followers is larger. */
int64_t form_largest_star(Forms *forms, Form form);

bool caches_open(Forms *forms);
bool result_find(const Forms *forms, Recipe recipe, Form a, Form b, Form *out);

/* To keep a result, give the cache's `stores` from before the work on it began. */
void result_keep(Forms *forms, Recipe recipe, Form a, Form b, Form result, uint64_t began);

/* An entry is | a: 32 bits | b: 31 bits | whether a <= b |, and a and b differ. */
ALWAYS_INLINE uint64_t order_key(uint32_t a, Form b) { return (uint64_t)a << 32 | b << 1; }
ALWAYS_INLINE size_t cache_place(const Cache *cache, uint64_t key) {
    return (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - cache->bits));
}
ALWAYS_INLINE bool order_find(const Cache *cache, uint64_t key, bool *out) {
    uint64_t entry = ((const uint64_t *)cache->slots)[cache_place(cache, key)];
    *out = entry & 1;
    return (entry ^ key) < 2;
}
void order_keep(Forms *forms, Cache *cache, uint64_t key, bool result, uint64_t began);

ALWAYS_INLINE Cache *orders_for(Forms *forms, const int32_t rough[2]) {
    return &forms->orders[rough[LEFT] > rough[RIGHT]];
}

/* form_at_most, where the stops do not settle it. */
bool form_is_below(Forms *forms, Form a, Form b);

/* Whether the player likes b at least as much as a. */
ALWAYS_INLINE bool is_no_better(Forms *forms, Player player, Form a, Form b) {
    Form low = player ? b : a, high = player ? a : b;
    const int32_t *x = forms->records[low].rough, *y = forms->records[high].rough;
    if ((x[LEFT] > y[LEFT]) | (x[RIGHT] > y[RIGHT]))
        return false;
    return a == b || x[LEFT] < y[RIGHT] || form_is_below(forms, low, high);
}
