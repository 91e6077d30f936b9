#include "expr/expr.h"

#include "base/escape.h"
#include "base/memory.h"
#include "expr/lua_evaluator.h"
#include "expr/native.h"

#include <stdio.h>

struct Expr {
    Native native;
    Tree tree;
    LuaEvaluator *evaluator; /* made when it is first needed */
};

static zm_status compile(Expr *expr) {
    TRY(tree_parse(&expr->tree));
    TRY(native_compile(&expr->native, &expr->tree));
    /* Lua checks what the parser left to it, so this must not wait for the first row. */
    return expr->native.kind == VALUE_NONE ? lua_evaluator_new(&expr->tree, &expr->evaluator)
                                           : ZM_OK;
}

zm_status expr_compile(Context *context, const char *place, const char *source,
                       const char *const *names, size_t count, Expr **out) {
    *out = NULL;
    Expr *expr = memory_new(context, 1, sizeof *expr);
    if (!expr)
        return ZM_LIMIT;
    expr->tree = (Tree){context, place, source, names, count, .used = NULL};
    zm_status status = compile(expr);
    if (status == ZM_OK)
        *out = expr;
    else
        expr_free(expr);
    return status;
}

void expr_free(Expr *expr) {
    if (!expr)
        return;
    Context *context = expr->tree.context;
    lua_evaluator_free(expr->evaluator);
    native_free(&expr->native, context);
    tree_free(&expr->tree);
    memory_free(context, expr);
}

bool expr_uses(const Expr *expr, size_t name) { return expr->tree.used[name]; }

void expr_allow_fractions(Expr *expr) { expr->tree.allows_fractions = true; }

bool expr_is_native(const Expr *expr) { return expr->native.kind != VALUE_NONE; }

static zm_status visit_clauses(const Tree *tree, const Node *node, ClauseVisitor *visit,
                               void *user) {
    node = node_ungrouped(node);
    bool compares = node->kind == NODE_OPERATION && gives_truth(node->op);
    if (node->kind == NODE_AND || node->kind == NODE_OR || node->kind == NODE_NOT ||
        (compares && node_is_truth(tree, node->first))) {
        for (const Node *child = node->first; child; child = child->next)
            TRY(visit_clauses(tree, child, visit, user));
        return ZM_OK;
    }
    if (node->kind == NODE_TRUTH || !node_is_truth(tree, node))
        return ZM_OK;
    const Node *bound = node->last;
    if (bound->kind == NODE_OPERATION && bound->op == OP_NEGATE)
        bound = bound->first;
    return visit(
        user, (Clause){node->place.start, node->place.end,
                       compares && node->first->kind == NODE_NAME && bound->kind == NODE_INTEGER});
}

zm_status expr_each_clause(const Expr *expr, ClauseVisitor *visit, void *user) {
    return visit_clauses(&expr->tree, expr->tree.root, visit, user);
}

/* The other side, if the node tests whether the name equals something. */
static const Node *compared_with(const Node *node, size_t name) {
    if (node->kind != NODE_OPERATION || (node->op != OP_EQUAL && node->op != OP_UNEQUAL))
        return NULL;
    const Node *left = node_ungrouped(node->first), *right = node_ungrouped(node->last);
    if (left->kind == NODE_NAME && (size_t)left->number == name)
        return right;
    return right->kind == NODE_NAME && (size_t)right->number == name ? left : NULL;
}

static bool can_be_one_of(const Tree *tree, const Node *node, const char *const *words,
                          size_t count) {
    if (node->kind != NODE_WORD)
        return !node_is_number(tree, node) && !node_is_truth(tree, node);
    for (size_t i = 0; i < count; i++)
        if (place_spells(tree->source, word_content(node), words[i]))
            return true;
    return false;
}

zm_status expr_restrict(const Expr *expr, size_t name, const char *const *words, size_t count) {
    const Tree *tree = &expr->tree;
    for (const Node *node = tree->newest; node; node = node->older) {
        const Node *other = compared_with(node, name);
        if (!other || can_be_one_of(tree, other, words, count))
            continue;
        char choices[MESSAGE_SIZE / 4] = "";
        for (size_t i = 0; i < count; i++)
            snprintf(choices + strlen(choices), sizeof choices - strlen(choices), "%s'%s'",
                     i == 0          ? ""
                     : i + 1 < count ? ", "
                                     : " or ",
                     words[i]);
        return fail_at(tree, other->place, "%s is never %.*s: it is %s", tree->names[name],
                       TEXT_AT(tree, other->place), choices);
    }
    return ZM_OK;
}

static zm_status run_in_lua(Expr *expr, const Value *values, Value *out) {
    if (!expr->evaluator)
        TRY(lua_evaluator_new(&expr->tree, &expr->evaluator));
    return lua_evaluator_run(expr->evaluator, values, out);
}

zm_status expr_value(Expr *expr, const Value *values, Value *out) {
    int64_t number;
    if (expr->native.kind == VALUE_NONE || !native_run(&expr->native, values, &number))
        return run_in_lua(expr, values, out);
    out->kind = expr->native.kind;
    out->number = number;
    return ZM_OK;
}

zm_status expr_refuse(const Expr *expr, const Value *values, const Value *result,
                      const char *wanted) {
    char cause[MESSAGE_SIZE / 4];
    if (result->kind == VALUE_TEXT)
        snprintf(cause, sizeof cause, "the result is the string '%s', %s",
                 excerpt(result->text, strlen(result->text)).text, wanted);
    else
        snprintf(cause, sizeof cause, "the result is %s, %s",
                 result->kind == VALUE_NONE    ? "nil"
                 : result->kind == VALUE_GAME  ? "a game's value"
                 : result->kind != VALUE_TRUTH ? "a number"
                 : result->number              ? "true"
                                               : "false",
                 wanted);
    return lua_evaluator_blame(&expr->tree, values, expr->tree.root->place, cause);
}

static zm_status truth_in_lua(Expr *expr, const Value *values, bool *out) {
    Value result;
    TRY(run_in_lua(expr, values, &result));
    /* As in `plies and plies > 3`, where there is no value. */
    NodeKind root = node_ungrouped(expr->tree.root)->kind;
    bool is_guarded = result.kind == VALUE_NONE && (root == NODE_AND || root == NODE_OR);
    if (result.kind != VALUE_TRUTH && !is_guarded)
        return expr_refuse(expr, values, &result,
                           result.kind == VALUE_INTEGER
                               ? "not true or false, and in Lua even 0 counts as true: compare "
                                 "it, as in n % 2 ~= 0"
                               : "not true or false: compare it with something");
    *out = !is_guarded && result.number;
    return ZM_OK;
}

zm_status expr_truth(Expr *expr, const Value *values, bool *out) {
    int64_t truth;
    if (expr->native.kind != VALUE_TRUTH || !native_run(&expr->native, values, &truth))
        return truth_in_lua(expr, values, out);
    *out = truth;
    return ZM_OK;
}

zm_status expr_integer(Expr *expr, const Value *values, Value *out) {
    TRY(expr_value(expr, values, out));
    if (out->kind == VALUE_INTEGER || out->kind == VALUE_DIGITS)
        return ZM_OK;
    return expr_refuse(expr, values, out,
                       out->kind == VALUE_TRUTH ? "not a number: write CONDITION and 1 or 0"
                                                : "not a number");
}
