/* What the translator's passes share.
 *
 *     scopes.c       finds what each name refers to, and which variables change
 *     constants.c    looks up what the functions read from outside themselves
 *     graph.c        does so for the rules' graph, which may change under the code
 *     functions.c    writes a C function for each Lua function and way of calling it, through
 *     statements.c, expressions.c, calls.c and builtins.c
 *
 * In the C, tN is a value that is set once, and mN a list of values whose length is not known. The
 * local whose name is node N is vN, or *pN within an inner function. m0 is the function's `...`.
 *
 * All of it runs under sandbox_protect. After a refusal the passes go on, but write no more. */
#pragma once

#include "base/escape.h"
#include "lua/parser.h"
#include "rules/translator/translator.h"

/* What scopes.c finds of a node. */
typedef struct Facts {
    const Syntax *parent, *function; /* the innermost around it, or NULL */
    const Syntax *target;            /* a variable's declaration, or NULL; or the label of a goto */
    const Syntax *value;             /* that a declaration gives this name, if it is one node */
    const Syntax *assigned;          /* the same for the latest assignment to it */
    int assignments;
    bool is_captured, is_assigned_within; /* by an inner function */
} Facts;

/* As a number of values: all that there are, or however many that turns out to be. */
enum { ALL = -1, UNSEEN = -2 };

/* A closure of the loaded file, and the function in it that is meant: itself, or an inner one. */
typedef struct Callee {
    const Syntax *node, *root;
    const void *closure;
    int slot; /* of the closure on Lua's stack, for as long as the function is being written */
} Callee;

/* A C function. It gives `wanted` results, as a Lua call does that is adjusted to so many. */
typedef struct Instance {
    Callee callee;
    int wanted;
    bool is_label; /* strings that it builds go only into names and messages */
    int results;   /* if it gives ALL: how many each return had so far, ALL, or UNSEEN */
    size_t size;   /* of its C, with that of the functions that are inlined into it */
    unsigned loops;
    bool is_written, is_recursive, has_calls;
    Text body;
} Instance;

enum { MOST_INSTANCES = 256, MOST_DEPTH = 400, MOST_FIXED_RESULTS = 16 };

typedef struct Translator {
    Runtime *runtime;
    LuaRules *rules;
    lua_State *lua;
    bool is_generic;
    Translation *out;

    SyntaxTree tree;
    Facts *facts;  /* by the numbers of the nodes */
    int *lines;    /* of each byte */
    Table *copies; /* of Lua's strings, and of its tables by their addresses */

    Instance instances[MOST_INSTANCES], entry;
    Instance *instance; /* the one that is being written */
    int instance_count, temporaries, depth;
    size_t size; /* of all the C, as an instance's is counted */
    Text prototypes, definitions;
    bool is_label; /* as for an instance, of the expression at hand */
    bool uses_floats, uses_text;
    unsigned outer_reads; /* counts the uses of variables from outside */
    bool is_guarded;      /* a condition has tested one, so what follows may be run just once */
} Translator;

/* The values tFIRST and on, and then those of mTAIL. */
typedef struct List {
    int first, count, tail;
} List;
enum { NO_TAIL = -1 };

static inline Facts *facts_of(const Translator *self, const Syntax *node) {
    return &self->facts[node->number];
}
static inline int line_of(const Translator *self, const Syntax *node) {
    return self->lines[node->place.start];
}
static inline bool spells(const Translator *self, const Syntax *node, const char *word) {
    return place_spells(self->tree.source, node->place, word);
}

/* The argument for a "%s" of a node, in a refusal. */
#define SPELLING(self, node)                                                                       \
    excerpt((self)->tree.source + (node)->place.start, (size_t)place_length((node)->place)).text

/* translator.c */
void refuse(Translator *self, const Syntax *node, const char *format, ...) PRINTF_LIKE(3, 4);
static inline bool is_refused(const Translator *self) { return self->out->hindrance.line; }
void emit(Translator *self, const char *format, ...) PRINTF_LIKE(2, 3);

/* Writes a test, on whose failure the code gives up at the node's line. */
void need(Translator *self, const Syntax *node, const char *format, ...) PRINTF_LIKE(3, 4);
#define give_up(self, node) emit(self, "return %d;\n", line_of(self, node))

/* Numbers for new temporaries, of which it gives the first. */
static inline int new_temporaries(Translator *self, int count) {
    return (self->temporaries += count) - count + 1;
}

/* Counts a level of recursion, which the caller takes off `depth` again if this gives true. */
bool go_deeper(Translator *self, const Syntax *node);

/* scopes.c */
zm_status scopes_find(Translator *self);
bool scopes_same_name(const Translator *self, const Syntax *a, const Syntax *b);
const Syntax *scopes_look_up(const Translator *self, const Syntax *scope, const Syntax *name);

/* The declaration of a variable that lives in the compiled code; or NULL for any other node. */
const Syntax *scopes_own_local(const Translator *self, const Syntax *node);

/* The function that is this name's only value, or NULL. If it is assigned to the name rather than
 * declared with it, the local is true from then on. */
const Syntax *scopes_function_named(const Translator *self, const Syntax *name);

/* The node of the closure at the top of Lua's stack, or NULL. It was found in the local with this
 * declaration, or else in the global of this name, if that is not NULL. */
const Syntax *scopes_find_closure(Translator *self, const Syntax *local, const char *global);

/* constants.c. Pushes the value of a node, if it is the same in every call. */
bool constant_push(Translator *self, const Syntax *node);

/* Pops such a value into t`to`. */
void constant_emit(Translator *self, const Syntax *node, int to);

/* Whether setting this variable is an error, as for a setting. */
bool constant_is_read_only(Translator *self, const Syntax *variable);

/* 1 or 0 if a condition is the same in every call, and otherwise -1. */
int constant_truth(Translator *self, const Syntax *node);

/* graph.c. Whether the value at this index of Lua's stack is the graph among the settings. */
bool graph_is_at(Translator *self, int index);

/* Declares t`to` if the node reads a field of it, as G.order does, and tells whether it does. */
bool emit_graph_field(Translator *self, const Syntax *node, int to);
void graph_require_sets(Translator *self, const Syntax *node);

/* expressions.c. The first declares t`to`, and the second a new temporary. */
void emit_value_to(Translator *self, const Syntax *node, int to);
int emit_value(Translator *self, const Syntax *node);

/* Writes a value that chooses what runs next, and gives its constant_truth. */
int emit_condition(Translator *self, const Syntax *node, int *temporary);

/* The nodes from `first` up to `end`, which may be NULL, adjusted to `wanted` values. */
List emit_list(Translator *self, const Syntax *first, const Syntax *end, int wanted);

/* Gives a list at least `count` values before its tail. */
List emit_spread(Translator *self, List list, int count);

/* Writes the list as two arguments of type Many: its head and its tail. */
void emit_halves(Translator *self, List list);

/* Gives one Many for the list, within the block. It is a copy if it must outlast a table's change.
 */
int emit_many(Translator *self, const Syntax *node, List list, bool lasts);

/* Declares m`to`, a copy of the list that outlasts the function. */
void emit_copy(Translator *self, const Syntax *node, List list, int to);

/* How the C spells the local with this declaration. Use within one expression. */
typedef struct LocalText {
    char text[16];
} LocalText;
LocalText local_text(const Translator *self, const Syntax *name);

/* Lua reads a local operand only when it applies the operator, and so after later operands, whose
 * calls may change it. This gives up if they have. */
void emit_unchanged(Translator *self, const Syntax *operand, int temporary);

/* calls.c. Each gives a list that starts at t`to`, of `wanted` values at least. */
List emit_call(Translator *self, const Syntax *call, int to, int wanted);
List emit_call_of(Translator *self, const Syntax *node, Callee callee, List arguments, int to,
                  int wanted);

/* Of the function at the top of Lua's stack, as for scopes_find_closure. */
bool callee_of_closure(Translator *self, const Syntax *local, const char *global, Callee *out);

/* Writes a record of ZM_RULES_TO, ZM_RULES_PLUS or RECORD_POSITION. */
void emit_record(Translator *self, const Syntax *node, int kind, List items);

/* builtins.c */
typedef enum Form {
    FORM_PLAIN,
    FORM_OF_SETS, /* plain too, but only for a small graph */
    FORM_TO,
    FORM_PLUS,
    FORM_AS,
    FORM_ASSERT,
    FORM_ERROR,
    FORM_SELECT,
    FORM_SORT,
    FORM_IPAIRS,
    FORM_PAIRS
} Form;

typedef struct Builtin {
    const char *library, *name;
    int results;       /* 0 or 1 for a Single, and ALL for a Multiple */
    const char *code;  /* that function in C; or NULL, if Lua is to be asked */
    const char *label; /* a Single that does instead where a label is enough; or NULL */
    Kind makes;        /* KIND_FLOAT or KIND_TEXT, if it may give one unasked */
    Form form;
} Builtin;

int builtin_number(const Builtin *builtin);

/* The builtin that a call calls, or NULL. */
const Builtin *builtin_called(Translator *self, const Syntax *call);

/* statements.c. Returns whether control may reach the block's end. */
bool emit_block(Translator *self, const Syntax *block);

/* functions.c. Gives the instance, and writes it if it is new; or NULL after a refusal. */
Instance *instance_for(Translator *self, const Syntax *node, Callee callee, int wanted);
void emit_return(Translator *self, const Syntax *node, const Syntax *first);

/* How many names a function has before its `...` or its block. */
int count_parameters(const Translator *self, const Syntax *function, bool *has_rest);

/* The next of the locals that an inner function is handed, after `name`, which starts as NULL. */
const Syntax *next_captured(const Translator *self, Callee callee, const Syntax *name);

/* Whether an instance is compiled into its callers. */
static inline bool is_inlined(const Instance *instance) {
    return !instance->is_recursive && instance->size < 40000;
}
