/* The way to evaluate that takes every expression: Lua runs its translation. */
#pragma once

#include "base/value.h"
#include "expr/tree.h"

typedef struct LuaEvaluator LuaEvaluator;

/* The tree must outlive it. */
zm_status lua_evaluator_new(const Tree *tree, LuaEvaluator **out);
void lua_evaluator_free(LuaEvaluator *evaluator);

/* As expr_value. */
zm_status lua_evaluator_run(LuaEvaluator *evaluator, const Value *values, Value *out);

/* Fails with the cause, the values that the expression uses, and the place. */
zm_status lua_evaluator_blame(const Tree *tree, const Value *values, Place place,
                              const char *cause);
