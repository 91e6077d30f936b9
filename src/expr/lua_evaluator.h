/* The way to evaluate that takes every expression: Lua runs its translation. */
#pragma once

#include "base/value.h"
#include "expr/tree.h"

typedef struct General General;

/* The tree must outlive it. */
zm_status general_new(const Tree *tree, General **out);
void general_free(General *general);

/* As expr_value. */
zm_status general_run(General *general, const Value *values, Value *out);

/* Fails with the cause, the values that the expression uses, and the place. */
zm_status general_blame(const Tree *tree, const Value *values, Place place, const char *cause);
