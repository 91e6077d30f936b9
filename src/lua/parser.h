/* Lua's syntax trees. The parser knows the grammar and the scopes, and gives nothing a meaning. It
 * leaves some checks to Lua, such as those of numerals, escapes and labels. */
#pragma once

#include "lua/lexer.h"

/* Each comment lists the children. */
typedef enum SyntaxKind {
    SYNTAX_NIL,
    SYNTAX_TRUE,
    SYNTAX_FALSE,
    SYNTAX_VARARG,
    SYNTAX_NUMERAL,
    SYNTAX_STRING,
    SYNTAX_VARIABLE,
    SYNTAX_GROUP,    /* what is in the parentheses */
    SYNTAX_UNARY,    /* the operand */
    SYNTAX_BINARY,   /* two operands */
    SYNTAX_AND,      /* two or more */
    SYNTAX_OR,       /* two or more */
    SYNTAX_TABLE,    /* values and pairs */
    SYNTAX_INDEX,    /* the table, then a value or a name */
    SYNTAX_CALL,     /* the function, then the arguments */
    SYNTAX_METHOD,   /* the object, a name, then the arguments */
    SYNTAX_FUNCTION, /* names, then a block */

    SYNTAX_NAME,  /* of a new variable, a field or a label; from here on, none is a value */
    SYNTAX_PAIR,  /* a value or a name, then a value */
    SYNTAX_BLOCK, /* statements, of which a call is one */
    SYNTAX_LOCAL, /* names, then values */
    SYNTAX_LOCAL_FUNCTION, /* a name and a function */
    SYNTAX_ASSIGN,         /* targets, then values */
    SYNTAX_TARGETS,        /* variables and indices */
    SYNTAX_IF,             /* a condition and a block for each branch; `else` has only a block */
    SYNTAX_WHILE,          /* a condition and a block */
    SYNTAX_REPEAT,         /* a block and a condition */
    SYNTAX_DO,             /* a block */
    SYNTAX_FOR,            /* a name, the start, the limit, perhaps a step, and a block */
    SYNTAX_FOR_IN,         /* names, values and a block */
    SYNTAX_RETURN,         /* values */
    SYNTAX_GOTO,           /* a name */
    SYNTAX_LABEL,          /* a name */
    SYNTAX_BREAK,
    SYNTAX_EMPTY
} SyntaxKind;

/* A node covers a stretch of the source, and its children cover parts of that, in order. */
typedef struct Syntax {
    SyntaxKind kind;
    Place place;
    Token sign; /* of an operator; or of a function, the token on whose line Lua says it starts */
    /* Of a variable: the latest name that is declared there. Of that name: the one before it. */
    const struct Syntax *scope;
    int depth, scope_size;
    int number;                         /* in the order of making, from 0 */
    struct Syntax *first, *last, *next; /* children, and the next sibling */
    struct Syntax *older;               /* links all the nodes of the tree */
} Syntax;

static inline bool syntax_is_value(const Syntax *node) { return node->kind < SYNTAX_NAME; }

typedef struct SyntaxTree {
    Context *context;
    const char *source;
    Syntax *root, *newest;
    Place fault; /* after ZM_BAD_INPUT, whose message gives only the cause */
} SyntaxTree;

/* Parses the source as one expression, in which functions must be local or have no name. The tree
 * is shallow enough for recursion. Free it whatever the status. */
zm_status syntax_parse(Context *context, const char *source, SyntaxTree *out);

/* The same for a whole file, which is a block. `function a.b() end` is an assignment there, and
 * `function a:b() end` is the same one, without the name self. */
zm_status syntax_parse_file(Context *context, const char *source, SyntaxTree *out);
void syntax_free(SyntaxTree *tree);

/* Whether a local of this name is in scope at a SYNTAX_VARIABLE. */
bool syntax_sees_local(const char *source, const Syntax *variable, const char *name);
