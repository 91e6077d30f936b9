/* Short games in normal play, and their order. */
#ifndef VERIFIER_ORDER_H
#define VERIFIER_ORDER_H

#include "ledger.h"

/* A game is one integer: x * ONE for a number x, NIMBERS + n for *n with n > 0, and FORMS + i for
 * the form #i. The form #0, TRIAL, is the one that is being built. */
__extension__ typedef __int128 Short;
#define ONE ((Short)1 << 64)
#define BOUND (ONE << 61) /* no number is further from 0, nor is an option of one */
#define NIMBERS (2 * BOUND)
#define FORMS (NIMBERS + ONE)
#define TRIAL FORMS

typedef enum Kind { KIND_NUMBER, KIND_NIMBER, KIND_FORM } Kind;
static inline Kind kind_of(Short game) { return (Kind)((game >= NIMBERS) + (game >= FORMS)); }

enum { LEFT, RIGHT };

typedef struct Form {
    Short stops[2];
    size_t first, counts[2]; /* in `options`, where Left's come before Right's */
} Form;

typedef struct Order {
    Checker *checker;
    Form *forms;
    size_t count; /* of the forms, without the trial */
    Short *options;
    Ledger known[2]; /* whether a <= b; the second has the pairs with the trial */
    struct Comparison *stack;
} Order;

Order order_new(Checker *checker);

size_t order_option_count(const Order *order, Short game, int side);
Short order_option(const Order *order, Short game, int side, size_t index);
bool order_at_most(Order *order, Short a, Short b);

/* Gives the trial an option. All of Left's come first. */
void trial_add(Order *order, int side, Short option);

/* Each leaves the trial without options. The second makes it the next form, and rejects one that
 * equals a number. */
bool trial_equals(Order *order, Short game);
void trial_keep(Order *order);

#endif
