/* A game's rules, whatever language they are in. docs/rules.md says what each part means. */
#pragma once

#include "graph/packed.h"
#include "rules/move_list.h"
#include "store/key_table.h"

enum { RULES_MAX_INPUTS = 32, RULES_NAME_SIZE = 64, RULES_MAX_DEPTH = 8 };

/* A parameter or a setting. */
typedef struct Input {
    char name[RULES_NAME_SIZE];
    int depth;              /* of lists */
    bool is_text, is_graph; /* it is declared as NAME:text, or NAME:graph */
} Input;

typedef enum Language { LANGUAGE_LUA, LANGUAGE_C, LANGUAGE_HOST } Language;

/* Whether Lua rules run as native code, in the order of --compile. */
typedef enum Compile { COMPILE_AUTO, COMPILE_NEVER, COMPILE_ALWAYS } Compile;

/* A key other than the file's own runs none of its code, and is the same for both players. */
typedef enum BuiltInKey { KEY_OF_FILE, KEY_SORTED, KEY_SUBGRAPH } BuiltInKey;

/* Those that a file may define. The first three may call `to`. */
typedef enum Function {
    FUNCTION_START,
    FUNCTION_MOVES,
    FUNCTION_REGIONS,
    FUNCTION_UNMOVES,
    FUNCTION_OVER,
    FUNCTION_KEY,
    FUNCTION_SHOW,
    FUNCTION_COUNT
} Function;
extern const char *const function_names[FUNCTION_COUNT];

/* `regions` lists its parts as `moves` lists one move. */
static inline bool function_lists_moves(Function function) {
    return function == FUNCTION_MOVES || function == FUNCTION_REGIONS;
}

typedef struct Rules Rules;

/* Those that the file does not define are NULL. An error's message names the position. */
typedef struct RulesOps {
    void (*close)(Rules *rules);

    /* Opens another instance, for rules_clone. */
    zm_status (*reopen)(const Rules *original, Context *context, Rules **out);

    /* Takes settings, which last until the next call. Those of a group that is not given are
     * VALUE_NONE. It comes before all that follow. */
    zm_status (*configure)(Rules *rules, const Value *settings);

    /* If not NULL, it may stand in for that where only the graph differs, and they are not stale.
     */
    zm_status (*change_graph)(Rules *rules, const Value *settings);

    /* Each adds to a cleared list. */
    zm_status (*start)(Rules *rules, const Value *parameters, MoveList *out);
    zm_status (*moves)(Rules *rules, Position position, MoveList *out);
    zm_status (*unmoves)(Rules *rules, Position position, int64_t largest, MoveList *out);

    /* Adds to a cleared list one move, whose parts have the position's value as their sum, or
     * nothing for the value 0. It takes away the list's `drain`. */
    zm_status (*regions)(Rules *rules, Position position, MoveList *out);

    zm_status (*over)(Rules *rules, Position position, Result *out);

    /* Replaces the position with its key, which lasts until the next call. */
    zm_status (*key)(Rules *rules, Position *position);

    zm_status (*show)(Rules *rules, Position position, Text *out);

    /* Stands in for rules_write, where items are not the user's own. */
    void (*write)(Rules *rules, Position position, Text *out);

    /* A host's own spelling of a position, for rules_write. It returns false if it has none. */
    bool (*spell)(Rules *rules, Position position, Text *out);

    /* Likewise for one item, such as a set of vertices. */
    bool (*spell_item)(Rules *rules, int64_t item, Text *out);
} RulesOps;

/* The latest rules_start, for clones to repeat. */
typedef struct LatestStart {
    uint64_t number; /* counts the calls. A clone has that of its original. */
    MoveList list;
    KeptValues parameters; /* only if there is ops.start */
    int turn;              /* 1 if player 2 starts a partisan game */
} LatestStart;

/* The first member of each language's own struct. */
struct Rules {
    RulesOps ops;
    Context *context;
    const char *path;
    Input inputs[RULES_MAX_INPUTS]; /* the parameters, then the settings */
    size_t parameter_count, setting_count;
    size_t settings_before_bar; /* if "|" parts them into two groups; or else 0 */
    const Input *graph_input;   /* the one among them, or NULL */
    uint64_t graph_number;      /* tells apart the graphs that share a memo */
    unsigned item_work; /* what an item costs to make, in moves, if it may be a large set; or 0 */
    char players[2][RULES_NAME_SIZE]; /* empty if they have no names */
    char *layout, *answer;            /* of the problem that the file states; or NULL */
    bool partisan, scored;
    BuiltInKey built_in_key;
    bool is_stale; /* a failure may have left their variables half changed: configure again */
    bool has_hidden_state; /* they were seen to change, so the values found are in doubt */
    bool has_told_obstacle;
    bool has_symbols; /* if not, each item is the integer itself */
    Compile compile;  /* set it before the first call */
    Result stuck, endless;
    KeyTable symbols;
    IntList key;

    /* What rules_clone needs. */
    const Text *source;
    const Value *settings; /* those of the latest ops.configure, or NULL */
    Value own_settings;    /* a clone's copy of them */
    LatestStart latest;
    uint64_t tested_start;              /* the number of the start from which a clone was tested */
    char obstacle[2 * RULES_NAME_SIZE]; /* why the rules have no clones: "call rand"; or empty */
};

static inline bool rules_graph_is_setting(const Rules *rules) {
    return rules->graph_input && rules->graph_input >= rules->inputs + rules->parameter_count;
}

/* Its place among the settings, and its present value. */
static inline size_t rules_graph_place(const Rules *rules) {
    return (size_t)(rules->graph_input - rules->inputs) - rules->parameter_count;
}
static inline const Value *rules_graph(const Rules *rules) {
    return &rules->settings[rules_graph_place(rules)];
}

/* What each is given must outlive the rules. If it sets `*out`, close that whatever the status. */
zm_status lua_rules_open(Context *context, const char *path, const Text *source, Rules **out);
zm_status c_rules_open(Context *context, const char *path, const Text *source, Rules **out);
zm_status host_rules_open(Context *context, const char *name, const zm_callbacks *callbacks,
                          Rules **out);
void rules_close(Rules *rules);

/* Opens another instance of rules that have started, for another thread, with their settings and
 * their latest start. It has variables and symbols of its own, and prints nothing.
 *
 * `context` is a fork that outlives the clone, as the original's path and source must. Stop it only
 * for good. Call this on the original's thread, while none of its functions runs: the first clone
 * after a start is tested against it, which overwrites its latest key.
 *
 * `*out` is NULL if the rules cannot be cloned safely, which a note explains once, or if memory is
 * short. It fails only if the work is stopped, or if a limit breaks the original. The message is
 * then in the original's context. */
zm_status rules_clone(Rules *rules, Context *context, Rules **out);

/* Opens an instance that has no settings yet, but the original's options. It is not tested. */
zm_status rules_reopen(const Rules *rules, Context *context, Rules **out);

/* Readies a kept clone for more work, on the original's thread, whose settings must be as they
 * were. It repeats a start that the clone has missed, and reloads a clone that has failed, whose
 * symbols stay. If there is nothing to do, it costs two compares. A failure's message is in both
 * contexts. */
zm_status rules_update_clone(const Rules *rules, Rules *clone);

/* For the languages' own use. */
void rules_init(Rules *rules, Context *context, const char *path);
zm_status rules_declare(Rules *rules, const char *name, size_t length, bool is_setting);
zm_status rules_declare_all(Rules *rules, const char *names, bool are_settings); /* "x heaps[]" */
zm_status rules_name_player(Rules *rules, int player, const char *name);
zm_status rules_state_problem(Rules *rules, const char *layout, const char *answer); /* or NULL */
zm_status rules_check_declarations(Rules *rules);

/* Adds to the message how to declare this input as text. */
void rules_suggest_text(Context *context, const char *name, int depth);

/* As fail_input and fail_limit, for a fault of the rules as a whole. */
#define fail_in_rules(rules, ...) fail_in_file((rules)->context, (rules)->path, 0, __VA_ARGS__)
#define limit_in_rules(rules, ...) ((void)fail_in_rules(rules, __VA_ARGS__), ZM_LIMIT)

/* Whether `over` may give this number. */
static inline bool rules_allow_result(const Rules *rules, int result) {
    return result >= RESULT_NONE && result <= (rules->partisan ? RESULT_SECOND_WINS : RESULT_DRAW);
}

/* Puts ", in FUNCTION(POSITION)" after the message of a ZM_BAD_INPUT. Returns the status. */
zm_status rules_blame(Rules *rules, zm_status status, const char *function, Position position);
zm_status rules_blame_start(Rules *rules, zm_status status, const Value *parameters);

/* Refuses what `regions` has listed, unless it is the parts of one move at most. */
zm_status rules_refuse_regions(Rules *rules, Position position);
ALWAYS_INLINE zm_status rules_check_regions(Rules *rules, Position position, const MoveList *list) {
    bool is_sound = !(list->used & (USED(ZM_RULES_GAIN) | USED(ZM_RULES_AGAIN)));
    for (const int64_t *record = list->records; record < list->next; record = record_after(record))
        is_sound &= record == list->records || record_kind(record) != ZM_RULES_TO;
    return is_sound ? ZM_OK : rules_refuse_regions(rules, position);
}

/* A symbol is an item with this tag over a handle. It stands for a string, or for an integer that
 * happens to carry the tag. */
#define SYMBOL_TAG UINT64_C(0x9d5c37)
static inline bool item_has_tag(int64_t item) {
    return (uint64_t)item >> HANDLE_BITS == SYMBOL_TAG;
}
zm_status rules_item_of_text(Rules *rules, const char *text, size_t length, int64_t *out);
zm_status rules_item_of_integer(Rules *rules, int64_t integer, int64_t *out);

/* Gives an item's string, or NULL and its integer. The string lasts until an item is made. */
const char *rules_read_item(const Rules *rules, int64_t item, size_t *length, int64_t *integer);

/* The bytes that tell a symbol from all others, in any instance of the rules. */
static inline const char *rules_symbol_bytes(const Rules *rules, int64_t item, size_t *size) {
    return key_table_bytes(&rules->symbols, (uint64_t)item ^ SYMBOL_TAG << HANDLE_BITS, size);
}

/* Fills `out` with a position of `from` as `to` spells it. It only reads `from`, to which no other
 * thread may add a symbol meanwhile. */
zm_status rules_copy_position(const Rules *from, Position position, Rules *to, IntList *out);

/* Dropping forgets the symbols that were made since the mark, in time proportional to their number.
 * No item that stands for one may be used again. */
static inline Handle rules_symbol_mark(const Rules *rules) { return rules->symbols.used; }
static inline void rules_drop_symbols(Rules *rules, Handle mark) {
    if (rules->symbols.used > mark)
        key_table_cut(&rules->symbols, (size_t)mark);
}

/* Adds a position's items with `separator` between them, and strings in quotes if `quoted`. */
void rules_write(Rules *rules, Position position, const char *separator, bool quoted, Text *out);

/* For a message: "(3, 4)", with the turn in a partisan game. Use within one expression. */
typedef struct PositionText {
    char text[256];
} PositionText;
PositionText position_text(Rules *rules, Position position);

/* Adds one record of all the items in the parameters. */
zm_status rules_spread(Rules *rules, const Value *parameters, MoveList *out);

/* Calls ops.start, and keeps a copy of the parameters. */
zm_status rules_call_start(Rules *rules, const Value *parameters, MoveList *out);

/* Lists the start as one move. */
static inline zm_status rules_start(Rules *rules, const Value *parameters, MoveList *out) {
    move_list_clear(out);
    TRY((rules->ops.start ? rules_call_start : rules_spread)(rules, parameters, out));
    rules->latest.number++;
    move_list_clear(&rules->latest.list);
    return move_list_append(&rules->latest.list, out->records, out->next);
}

/* Asks `over`, and lists the moves unless it gives a result, which is then for the mover. */
static inline zm_status rules_expand(Rules *rules, Position position, MoveList *out,
                                     Result *result) {
    move_list_clear(out);
    *result = RESULT_NONE;
    if (rules->ops.over) {
        TRY(rules->ops.over(rules, position, result));
        *result = result_for_mover(*result, position.turn);
    }
    return *result ? ZM_OK : rules->ops.moves(rules, position, out);
}

/* The same, but stops rules that can be stopped, once they have listed about `size` words or up to
 * twice that. It takes over the list's `drain`. */
ALWAYS_INLINE zm_status rules_expand_within(Rules *rules, Position position, size_t size,
                                            MoveList *out, Result *result, bool *is_whole) {
    Cut cut = {.list = out};
    out->drain = move_list_cut;
    out->user = &cut;
    out->least_batch = size;
    zm_status status = rules_expand(rules, position, out, result);
    out->user = NULL;
    *is_whole = !cut.size;
    if (cut.size) {
        out->next = out->records + cut.size;
        out->used = cut.used;
    }
    return status;
}

/* Refuses a result from `over` that a part of a sum may not have. */
zm_status rules_check_part(Rules *rules, Position part, Result result);

static inline int rules_next_turn(const Rules *rules, int turn, bool again) {
    return turn ^ (rules->partisan && !again);
}
