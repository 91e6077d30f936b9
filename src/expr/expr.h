/* An expression in Lua over named values, with exact integers. */
#pragma once

#include "base/value.h"

typedef struct Expr Expr;

/* Compiles `source`, which may use the `count` names. Messages start with `place`, such as
 * "--where". The strings must outlive the expression. One thread uses it at a time. */
zm_status expr_compile(Context *context, const char *place, const char *source,
                       const char *const *names, size_t count, Expr **out);
void expr_free(Expr *expr);

bool expr_uses(const Expr *expr, size_t name);

/* Whether it can run without Lua, which is several times as fast. */
bool expr_is_native(const Expr *expr);

/* The comparisons and other tests that `and`, `or`, `not` and `==` join, outside any call. */
typedef struct Clause {
    size_t start, end;  /* in the source */
    bool bounds_a_name; /* it compares a name with a constant */
} Clause;
typedef zm_status ClauseVisitor(void *user, Clause clause);
zm_status expr_each_clause(const Expr *expr, ClauseVisitor *visit, void *user);

/* States that a name only ever holds one of these words. Comparing it with another word or with a
 * number is then ZM_BAD_INPUT. */
zm_status expr_restrict(const Expr *expr, size_t name, const char *const *words, size_t count);

/* `values` has a value for each name; only those that are used are read. A result of another type
 * is ZM_BAD_INPUT. A message names the values for which it failed. */
zm_status expr_truth(Expr *expr, const Value *values, bool *out);

/* Gives VALUE_INTEGER, or VALUE_DIGITS past 128 bits, whose text lasts until the next call. */
zm_status expr_integer(Expr *expr, const Value *values, Value *out);

/* From now on, expr_value gives a fraction where it would refuse one. */
void expr_allow_fractions(Expr *expr);

/* Gives a result of any kind but a list, with the same lifetime. */
zm_status expr_value(Expr *expr, const Value *values, Value *out);

/* Fails for a result that the caller cannot use: "the result is a number, <wanted>". */
zm_status expr_refuse(const Expr *expr, const Value *values, const Value *result,
                      const char *wanted);
