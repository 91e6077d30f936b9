/* The values of short games, each held once, as its canonical form. docs/methods/values.md
 * explains the method.
 *
 * No function here returns a status. Once one fails, for a budget or a limit, it and all later ones
 * give results that mean nothing, and remember none of them. So call forms_status before a result
 * is used. */
#pragma once

#include "forms/dyadic.h"

typedef struct Forms Forms;

/* Equal values have equal handles. */
typedef uint32_t Form;
enum { FORM_ZERO };

typedef enum Player { LEFT, RIGHT } Player;
static inline Player opponent(Player player) { return (Player)!player; }

/* How deep the braces of a form may nest. Numbers, ups and stars need none. */
enum { FORM_MAX_DEPTH = 1000 };

/* On failure `*out` is NULL. One thread uses them at a time. */
zm_status forms_new(Context *context, Forms **out);

/* Frees them, if there are any, and leaves NULL. It suits CLEANUP. */
void forms_release(Forms **held);

/* Gives the first failure since the last call, and makes the forms fit for use again. */
zm_status forms_status(Forms *forms);

/* From now on, long work calls this in place of context_poll, with the steps since it last did. */
typedef zm_status WorkCounter(void *user, uint64_t steps);
void forms_count_work(Forms *forms, WorkCounter *count, void *user);

size_t forms_count(const Forms *forms);

/* number + ups * ^ + *star. These are added and compared without looking at their options. */
typedef struct Plain {
    Dyadic number;
    int64_t ups, star;
} Plain;
enum { PLAIN_MOST = INT32_MAX }; /* of the ups, either way, and of the star */

Form form_of_plain(Forms *forms, Plain plain);
static inline Form form_of_number(Forms *forms, Dyadic number) {
    return form_of_plain(forms, (Plain){.number = number});
}

bool form_is_plain(const Forms *forms, Form form, Plain *out);
bool form_is_number(const Forms *forms, Form form);

/* Whether, wherever one player has a move, so has the other. */
bool form_is_all_small(const Forms *forms, Form form);

/* The canonical options, in no particular order. Ask for their count first. */
uint32_t form_option_count(Forms *forms, Form form, Player player);
Form form_option(const Forms *forms, Form form, Player player, uint32_t index);

/* A game that is being given by its options, all of Left's first. Braces nest: those opened later
 * must be ended before earlier ones are used again. */
typedef struct Braces {
    size_t first;
    uint32_t counts[2];
} Braces;
Braces braces_open(Forms *forms);
void braces_add(Forms *forms, Braces *braces, Player player, Form option);

/* Each ends the braces, and any later ones. The first gives their value. */
Form braces_close(Forms *forms, Braces *braces);
void braces_drop(Forms *forms, const Braces *braces);

/* {left | right} */
Form form_of_pair(Forms *forms, Form left, Form right);

Form form_add(Forms *forms, Form a, Form b);
Form form_negate(Forms *forms, Form form);
Form form_times(Forms *forms, int64_t times, Form form);
static inline Form form_subtract(Forms *forms, Form a, Form b) {
    return form_add(forms, a, form_negate(forms, b));
}

/* The same value among other forms. A failure of either is left in `forms`. */
Form form_import(Forms *forms, const Forms *source, Form form);

bool form_at_most(Forms *forms, Form a, Form b);

/* Whether the player wins a + b as the first to move. It does not add them. */
bool form_sum_is_won(Forms *forms, Form a, Form b, Player mover);

/* "L", "R", "N" or "P", from whether each player wins as the first to move. */
static inline const char *outcome_letter(bool left_wins, bool right_wins) {
    return left_wins ? (right_wins ? "N" : "L") : right_wins ? "R" : "P";
}

/* That of the canonical form. */
int64_t form_birthday(Forms *forms, Form form);

/* Of a form that is all-small. */
Form form_atomic_weight(Forms *forms, Form form);

/* The temperature of cooling must be above -1. */
Form form_cool(Forms *forms, Form form, Dyadic temperature);
Form form_heat(Forms *forms, Form form, Form by);
