/* An expression's tree.
 *
 * A node covers a stretch of the source, and its children cover parts of that, in order. Only what
 * must be evaluated otherwise than Lua would has a kind of its own. All else, statements included,
 * is NODE_OTHER, whose text between the children is handed to Lua as it is. */
#pragma once

#include "base/text.h"
#include "expr/lists.h"
#include "lua/lexer.h"

typedef enum NodeKind {
    NODE_OTHER,
    NODE_NIL,
    NODE_TRUTH,     /* `number` is 0 or 1 */
    NODE_INTEGER,   /* a numeral that fits `number` */
    NODE_NUMERAL,   /* any other */
    NODE_WORD,      /* a string in quotes, without escapes */
    NODE_NAME,      /* the caller's name with the index `number` */
    NODE_LOCAL,     /* a variable of a function */
    NODE_GLOBAL,    /* part of the library */
    NODE_GROUP,     /* in parentheses */
    NODE_OPERATION, /* `op` of one child or two */
    NODE_AND,       /* of two children or more, as is the next */
    NODE_OR,
    NODE_NOT,
    NODE_LENGTH,
    NODE_LIST,  /* a table of items alone */
    NODE_MAP,   /* a table of [key] = value alone; the children are those in turn */
    NODE_INDEX, /* the table, then the key; a field's name is no child */
    NODE_CALL   /* the function, then the arguments */
} NodeKind;

typedef struct Node {
    NodeKind kind;
    Operation op;
    Place place;
    int64_t number;
    bool is_key;       /* it stands in square brackets, after a table */
    bool refuses_zero; /* it is a condition, where a C programmer would take 0 for false */
    struct Node *first, *last, *next; /* children, and the next sibling */
    struct Node *older;               /* links all the nodes of the tree */
} Node;

typedef struct Tree {
    Context *context;
    const char *option, *source; /* messages start with the option */
    const char *const *names;
    size_t name_count;
    bool *used; /* for each name */
    Node *root, *newest;
    bool allows_fractions; /* as its result */
} Tree;

/* Fills `used` and the nodes from the fields before them. Free the tree whatever the result. */
zm_status tree_parse(Tree *tree);
void tree_free(Tree *tree);

/* Records "option: cause", and the source with the place marked under it. */
void tree_say(const Tree *tree, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
#define fail_at(tree, place, ...) (tree_say(tree, place, __VA_ARGS__), ZM_BAD_INPUT)

/* For "%.*s". */
#define TEXT_AT(tree, place) place_length(place), (tree)->source + (place).start

static inline Place word_content(const Node *word) {
    return (Place){word->place.start + 1, word->place.end - 1};
}

static inline const Node *node_ungrouped(const Node *node) {
    while (node->kind == NODE_GROUP)
        node = node->first;
    return node;
}

/* The builtin that a call is of, or NULL. */
const Builtin *node_builtin(const Tree *tree, const Node *call);

/* The same for the functions of lists, or LIST_TOTAL. */
ListOperation node_list_function(const Tree *tree, const Node *call);

/* What can be told of its value without running it. */
bool node_is_truth(const Tree *tree, const Node *node);
bool node_is_number(const Tree *tree, const Node *node);
