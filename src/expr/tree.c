#include "expr/tree.h"

#include "base/caret.h"
#include "base/memory.h"

void tree_free(Tree *tree) {
    while (tree->newest) {
        Node *node = tree->newest;
        tree->newest = node->older;
        memory_free(tree->context, node);
    }
    memory_free(tree->context, tree->used);
}

void tree_say(const Tree *tree, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_at_caret(tree->context, tree->option, tree->source, place.start, place.end, format,
                 arguments);
    va_end(arguments);
}

static bool names_builtin(const Tree *tree, const Node *node, const Builtin *builtin) {
    if (!builtin->library)
        return node->kind == NODE_GLOBAL && place_spells(tree->source, node->place, builtin->name);
    if (node->kind != NODE_INDEX || node->first->next || node->first->kind != NODE_GLOBAL)
        return false;
    Place field = {node->first->place.end + 1, node->place.end};
    return place_spells(tree->source, node->first->place, builtin->library) &&
           place_spells(tree->source, field, builtin->name);
}

const Builtin *node_builtin(const Tree *tree, const Node *call) {
    for (size_t i = 0; call->kind == NODE_CALL && i < BUILTIN_COUNT; i++)
        if (names_builtin(tree, call->first, &builtins[i]))
            return &builtins[i];
    return NULL;
}

ListOperation node_list_function(const Tree *tree, const Node *call) {
    if (call->kind == NODE_CALL && call->first->kind == NODE_GLOBAL)
        for (ListOperation op = 0; op < LIST_TOTAL; op++)
            if (place_spells(tree->source, call->first->place, list_functions[op].name))
                return op;
    return LIST_TOTAL;
}

bool node_is_truth(const Tree *tree, const Node *node) {
    node = node_ungrouped(node);
    if (node->kind == NODE_AND || node->kind == NODE_OR) {
        for (const Node *child = node->first; child; child = child->next)
            if (!node_is_truth(tree, child))
                return false;
        return true;
    }
    const Builtin *builtin = node_builtin(tree, node);
    return node->kind == NODE_TRUTH || node->kind == NODE_NOT ||
           (node->kind == NODE_OPERATION && gives_truth(node->op)) ||
           (builtin && gives_truth(builtin->op));
}

bool node_is_number(const Tree *tree, const Node *node) {
    node = node_ungrouped(node);
    const Builtin *builtin = node_builtin(tree, node);
    ListOperation function = node_list_function(tree, node);
    return node->kind == NODE_INTEGER || node->kind == NODE_NUMERAL || node->kind == NODE_LENGTH ||
           (node->kind == NODE_OPERATION && !gives_truth(node->op)) ||
           (builtin && !gives_truth(builtin->op)) ||
           (function != LIST_TOTAL && !gives_list(function));
}
