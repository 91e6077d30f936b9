/* Calls the functions of a compiled rules file. They write records straight into the solver's move
 * list, through the port, and call back only when they reach its limit. */
#include "base/cleanup.h"
#include "rules/c/c_compiler.h"
#include "rules/spelling.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

enum { FIRST_C_BATCH = 64, LARGEST_C_BATCH = 4096 };

typedef void PositionFunction(const int64_t *p, int count);

typedef struct CRules {
    Rules rules;
    SharedLibrary *library;
    zm_rules_port *port;
    void (*setup)(const zm_value *setting);
    void (*start)(const zm_value *parameter);
    PositionFunction *moves, *regions, *unmoves, *show;
    int (*over)(const int64_t *p, int count);
    int (*key)(int64_t *p, int count);
    zm_value *settings, *parameters;
    size_t setting_room, parameter_room;

    unsigned forbidden;          /* the words that `moves` may not use */
    unsigned forbidden_in_query; /* and those that `over` and `key` may not */

    Function running; /* the one that is listing */
    MoveList *out;    /* or NULL, while records have no place */
    size_t batch;
    jmp_buf escape;
    zm_status status; /* why it was taken */
    Text name, *shown;
} CRules;

/* Hands the port this much of the list's room, or all that there is. */
static void lend(CRules *self, size_t wanted) {
    MoveList *out = self->out;
    size_t room = (size_t)(out->limit - out->next);
    self->port->next = out->next;
    self->port->limit = out->next + (room < wanted ? room : wanted);
}

/* Refuses what the words that were used do not allow, in a function that may use `allowed`. */
static zm_status refuse_words(CRules *self, unsigned used, unsigned allowed) {
    static const char *const words[] = {"to", "plus", "gain", "again",
                                        "as", "from", "turn", "prefer"};
    const Rules *rules = &self->rules;
    if (used & USED(ZM_RULES_TURN) && !rules->partisan)
        return fail_in_rules(rules, "turn needs  const int partisan = 1;");
    if (used & USED(ZM_RULES_GAIN) && !rules->scored)
        return fail_in_rules(rules, "gain needs  const int scored = 1;");
    for (int kind = ZM_RULES_TO; kind <= ZM_RULES_PREFER; kind++)
        if (used & ~allowed & USED(kind) && kind != ZM_RULES_TURN)
            return fail_in_rules(rules, "%s belongs in %s", words[kind],
                                 kind == ZM_RULES_FROM ? "unmoves" : "moves");
    return ZM_OK;
}

OUT_OF_LINE zm_status check_listed(CRules *self, bool has_move) {
    static const unsigned allowed[] = {[FUNCTION_START] = USED(ZM_RULES_TO) | USED(ZM_RULES_PLUS),
                                       [FUNCTION_MOVES] = ~USED(ZM_RULES_FROM),
                                       [FUNCTION_REGIONS] = ~USED(ZM_RULES_FROM),
                                       [FUNCTION_UNMOVES] = USED(ZM_RULES_FROM)};
    TRY(refuse_words(self, self->port->used | has_move, allowed[self->running]));
    if (function_lists_moves(self->running) && move_list_size(self->out) && !has_move)
        return fail_in_rules(
            &self->rules,
            "plus, as, gain, again and prefer describe the move before them: call to first");
    return ZM_OK;
}

/* Takes what the port holds into the list. */
ALWAYS_INLINE zm_status collect(CRules *self) {
    MoveList *out = self->out;
    unsigned used = self->port->used;
    out->next = self->port->next;
    out->used |= used & ~USED(ZM_RULES_TURN);
    bool has_move = move_list_size(out) && record_kind(out->records) == ZM_RULES_TO;
    if (function_lists_moves(self->running) && (has_move ? !(used & self->forbidden) : !used))
        return ZM_OK;
    return check_listed(self, has_move);
}

static _Noreturn void escape(CRules *self, zm_status status) {
    self->status = status;
    _longjmp(self->escape, 1);
}

static void drain(CRules *self) {
    self->port->used = 0;
    if (!move_list_drain(self->out, &self->batch, LARGEST_C_BATCH))
        escape(self, ZM_OK);
}

static void grow(zm_rules_port *port, int count) {
    CRules *self = port->host;
    if (!self->out) {
        port->used |= USED(ZM_RULES_TO);
        return;
    }
    zm_status status = collect(self);
    if (status == ZM_OK && count < 0)
        status = fail_in_rules(&self->rules, "a position has a negative count");
    /* A list is drained between moves only, so the rest of a move gets just the room that it needs.
     */
    bool within_move = self->out->drain && port->wanted != ZM_RULES_TO;
    if (status == ZM_OK && self->out->drain && !within_move)
        drain(self);
    if (status == ZM_OK)
        status = move_list_reserve(self->out, (size_t)count);
    if (status != ZM_OK)
        escape(self, status);
    lend(self, within_move || (size_t)count >= self->batch ? (size_t)count + 1 : self->batch);
}

PRINTF_LIKE(2, 3) static void name(zm_rules_port *port, const char *format, ...) {
    CRules *self = port->host;
    Text *text = self->shown ? self->shown : &self->name;
    text_cut(&self->name, 0);
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
    if (self->shown || !self->out)
        return;
    self->out->next = port->next;
    if (text->failed || move_list_add_name(self->out, text_string(text), text->length) != ZM_OK)
        escape(self, ZM_LIMIT);
    port->used |= USED(ZM_RULES_AS);
    lend(self, self->batch);
}

/* Returns whether the function ran to its end. A caller of setjmp keeps nothing in registers, so
 * this one does nothing else. */
static bool run(CRules *self, PositionFunction *function, const int64_t *items, int count) {
    if (_setjmp(self->escape) != 0)
        return false;
    if (function)
        function(items, count);
    else
        self->start(self->parameters);
    return true;
}

ALWAYS_INLINE zm_status list(CRules *self, Function function, Position position, MoveList *out) {
    zm_rules_port *port = self->port;
    TRY(move_list_reserve(out, 0));
    self->running = function;
    self->out = out;
    self->batch = move_list_first_batch(out, FIRST_C_BATCH);
    lend(self, self->batch);
    port->used = 0;
    port->mover = position.turn + 1;
    port->naming = out->naming;
    port->preferring = out->preferring;
    PositionFunction *listing = function == FUNCTION_MOVES     ? self->moves
                                : function == FUNCTION_REGIONS ? self->regions
                                : function == FUNCTION_UNMOVES ? self->unmoves
                                                               : NULL;
    zm_status status =
        run(self, listing, position.items, (int)position.count) ? collect(self) : self->status;
    self->out = NULL;
    port->next = port->limit;
    port->naming = port->preferring = false;
    return status;
}

static zm_status call_moves(Rules *rules, Position position, MoveList *out) {
    zm_status status = list((CRules *)rules, FUNCTION_MOVES, position, out);
    return status == ZM_OK ? ZM_OK : rules_blame(rules, status, "moves", position);
}

static zm_status call_regions(Rules *rules, Position position, MoveList *out) {
    out->drain = NULL;
    zm_status status = list((CRules *)rules, FUNCTION_REGIONS, position, out);
    return status == ZM_OK ? rules_check_regions(rules, position, out)
                           : rules_blame(rules, status, "regions", position);
}

static zm_status call_unmoves(Rules *rules, Position position, int64_t largest, MoveList *out) {
    CRules *self = (CRules *)rules;
    self->port->largest = largest;
    return rules_blame(rules, list(self, FUNCTION_UNMOVES, position, out), "unmoves", position);
}

/* The two ends of a call of a function that lists nothing. */
static void begin_query(const CRules *self, Position position) {
    self->port->used = 0;
    self->port->mover = position.turn + 1;
}

OUT_OF_LINE zm_status end_query(CRules *self, const char *function, Position position) {
    return rules_blame(&self->rules, refuse_words(self, self->port->used, 0), function, position);
}

/* A quick test that end_query has something to refuse. */
static bool has_stray_word(const CRules *self) {
    return self->port->used & self->forbidden_in_query;
}

OUT_OF_LINE zm_status refuse_over(CRules *self, Position position, int result) {
    Rules *rules = &self->rules;
    if (rules_allow_result(rules, result))
        return end_query(self, "over", position);
    zm_status status = fail_in_rules(
        rules, "over must return 0, WIN, LOSS or DRAW, or if partisan wins(1) or wins(2)");
    return rules_blame(rules, status, "over", position);
}

static zm_status call_over(Rules *rules, Position position, Result *out) {
    CRules *self = (CRules *)rules;
    begin_query(self, position);
    int result = self->over(position.items, (int)position.count);
    if (((unsigned)result > RESULT_DRAW && !rules_allow_result(rules, result)) ||
        has_stray_word(self))
        return refuse_over(self, position, result);
    *out = (Result)result;
    return ZM_OK;
}

OUT_OF_LINE zm_status check_key(CRules *self, const Position *position, int count) {
    Rules *rules = &self->rules;
    if ((uint32_t)count <= position->count && (count || !position->count))
        return end_query(self, "key", *position);
    zm_status status =
        fail_in_rules(rules, "key must return a length from 1 to count, and gave %d", count);
    return rules_blame(rules, status, "key", *position);
}

/* `rules->key` is only room here: its count is not kept. */
static zm_status call_key(Rules *rules, Position *position) {
    CRules *self = (CRules *)rules;
    if (position->count >= rules->key.room)
        TRY(int_list_reserve(rules->context, &rules->key, position->count));
    items_copy(rules->key.at, position->items, position->count);
    begin_query(self, *position);
    int count = self->key(rules->key.at, (int)position->count);
    if ((uint32_t)count - 1 >= position->count || has_stray_word(self))
        TRY(check_key(self, position, count));
    position->items = rules->key.at;
    if (position->count != (uint32_t)count) /* a needless store would stall the next load */
        position->count = (uint32_t)count;
    return ZM_OK;
}

static zm_status call_show(Rules *rules, Position position, Text *out) {
    CRules *self = (CRules *)rules;
    begin_query(self, position);
    self->shown = out;
    self->port->naming = true;
    self->show(position.items, (int)position.count);
    self->port->naming = false;
    self->shown = NULL;
    return end_query(self, "show", position);
}

static size_t inner_count(const Value *value) {
    return value->kind == VALUE_LIST   ? value->count
           : value->kind == VALUE_TEXT ? strlen(value->text)
                                       : 0;
}

static size_t cells_within(const Value *value) {
    size_t cells = inner_count(value);
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->count; i++)
        cells += cells_within(&value->items[i]);
    return cells;
}

/* A list's items take the cells from `*unused` on. */
static zm_value convert(const Value *value, zm_value **unused) {
    if (value->kind == VALUE_NONE)
        return (zm_value){.count = -1};
    if (value->kind == VALUE_INTEGER)
        return (zm_value){.number = value_int64(value)};
    zm_value *items = *unused;
    size_t count = inner_count(value);
    *unused += count;
    for (size_t i = 0; i < count; i++)
        items[i] = value->kind == VALUE_LIST ? convert(&value->items[i], unused)
                                             : (zm_value){.number = (unsigned char)value->text[i]};
    return (zm_value){.items = items, .count = (int)count};
}

static zm_status convert_plain(const Rules *rules, const Value *values, size_t count,
                               zm_value **out, size_t *room) {
    Value all = value_list(values, count);
    size_t cells = cells_within(&all);
    if (cells > INT32_MAX)
        return limit_in_rules(rules, "the values have 2^31 items or more");
    TRY(memory_grow(rules->context, out, room, cells + 1, sizeof **out));
    zm_value *unused = *out;
    convert(&all, &unused);
    return ZM_OK;
}

/* A graph is the list of each vertex's neighbours. */
static zm_status convert_all(const Rules *rules, const Value *values, size_t count, zm_value **out,
                             size_t *room) {
    size_t place = 0;
    while (place < count && !value_is_graph(&values[place]))
        place++;
    if (place == count)
        return convert_plain(rules, values, count, out, room);
    Value plain[RULES_MAX_INPUTS];
    memcpy(plain, values, count * sizeof *values);
    TRY(graph_as_lists(rules->context, &values[place], &plain[place]));
    zm_status status = convert_plain(rules, plain, count, out, room);
    value_free(rules->context, &plain[place]);
    return status;
}

static zm_status call_start(Rules *rules, const Value *parameters, MoveList *out) {
    CRules *self = (CRules *)rules;
    TRY(convert_all(rules, parameters, rules->parameter_count, &self->parameters,
                    &self->parameter_room));
    zm_status status = list(self, FUNCTION_START, (Position){0}, out);
    if (status == ZM_OK && !move_list_size(out))
        status = fail_in_rules(rules, "start must call to(...) with the position");
    move_list_join(out);
    return rules_blame_start(rules, status, parameters);
}

static zm_status configure(Rules *rules, const Value *settings) {
    CRules *self = (CRules *)rules;
    rules->settings = settings;
    rules->is_stale = false;
    self->forbidden = USED(ZM_RULES_FROM) | (rules->scored ? 0 : USED(ZM_RULES_GAIN)) |
                      (rules->partisan ? 0 : USED(ZM_RULES_TURN));
    self->forbidden_in_query = ~(rules->partisan ? USED(ZM_RULES_TURN) : 0);
    TRY(convert_all(rules, settings, rules->setting_count, &self->settings, &self->setting_room));
    begin_query(self, (Position){0});
    if (self->setup)
        self->setup(self->settings);
    return end_query(self, "setup", (Position){0});
}

static void close_rules(Rules *rules) {
    CRules *self = (CRules *)rules;
    shared_library_close(self->library);
    text_free(&self->name);
    memory_free(rules->context, self->settings);
    memory_free(rules->context, self->parameters);
    memory_free(rules->context, self);
}

static const char *read_string(const CRules *self, const char *symbol) {
    const char *const *address = shared_library_symbol(self->library, symbol);
    return address ? *address : NULL;
}

static zm_status read_names(CRules *self, const char *declaration, bool are_settings) {
    const char *names = read_string(self, declaration);
    return rules_declare_all(&self->rules, names ? names : "", are_settings);
}

static int read_constant(const CRules *self, const char *constant, int otherwise) {
    const int *address = shared_library_symbol(self->library, constant);
    return address && *address ? *address : otherwise;
}

static zm_status read_declarations(CRules *self) {
    Rules *rules = &self->rules;
    TRY(read_names(self, "params", false));
    TRY(read_names(self, "settings", true));
    if (rules->setting_count && !self->setup)
        return fail_in_rules(rules,
                             "there are settings, but no  void setup(const zm_value *setting)  to "
                             "take them");
    rules->partisan = read_constant(self, "partisan", 0);
    rules->scored = read_constant(self, "scored", 0);
    rules->stuck = (Result)read_constant(self, "stuck", RESULT_LOSS);
    rules->endless = (Result)read_constant(self, "endless", RESULT_DRAW);
    const char *const *players = shared_library_symbol(self->library, "players");
    for (int player = 0; players && player < 2; player++)
        TRY(rules_name_player(rules, player, players[player]));
    TRY(rules_state_problem(rules, read_string(self, "zm_rules_layout"),
                            read_string(self, "zm_rules_answer")));
    return rules_check_declarations(rules);
}

static bool is_defined(void *library, const char *symbol) {
    return shared_library_defines(library, symbol);
}

static void find_obstacle(Rules *rules, const Text *imports) {
    const char *shared = c_find_shared_import(imports);
    if (!c_is_self_contained(rules->source))
        snprintf(rules->obstacle, sizeof rules->obstacle, "include another file of yours");
    else if (shared)
        snprintf(rules->obstacle, sizeof rules->obstacle, "use %.*s", (int)strcspn(shared, " "),
                 shared);
}

static zm_status link_library(CRules *self, const Text *source) {
    Rules *rules = &self->rules;
    CLEANUP(text_free) Text imports = text_new(rules->context);
    TRY(c_compile(rules->context, rules->path, source, &imports, &self->library));
    find_obstacle(rules, &imports);
    TRY(spelling_check(rules, source, LANGUAGE_C, is_defined, self->library));
    void *const slots[FUNCTION_COUNT] = {&self->start, &self->moves, &self->regions, &self->unmoves,
                                         &self->over,  &self->key,   &self->show};
    for (Function function = 0; function < FUNCTION_COUNT; function++)
        *(void **)slots[function] = shared_library_symbol(
            self->library,
            function == FUNCTION_REGIONS ? "zm_rules_regions" : function_names[function]);
    *(void **)&self->setup = shared_library_symbol(self->library, "setup");
    self->port = shared_library_symbol(self->library, "zm_rules_link");
    if (!self->port || !self->moves)
        return fail_in_rules(rules, "the file must include <zermelo_rules.h>, and define  void "
                                    "moves(const int64_t *p, int count)");
    *self->port = (zm_rules_port){.host = self, .grow = grow, .name = name};
    rules->ops.start = self->start ? call_start : NULL;
    rules->ops.regions = self->regions ? call_regions : NULL;
    rules->ops.unmoves = self->unmoves ? call_unmoves : NULL;
    rules->ops.over = self->over ? call_over : NULL;
    rules->ops.key = self->key ? call_key : NULL;
    rules->ops.show = self->show ? call_show : NULL;
    return read_declarations(self);
}

static zm_status reopen(const Rules *original, Context *context, Rules **out) {
    return c_rules_open(context, original->path, original->source, out);
}

zm_status c_rules_open(Context *context, const char *path, const Text *source, Rules **out) {
    CRules *self = memory_new(context, 1, sizeof *self);
    if (!self)
        return ZM_LIMIT;
    rules_init(&self->rules, context, path);
    self->rules.ops = (RulesOps){
        .close = close_rules, .reopen = reopen, .configure = configure, .moves = call_moves};
    self->rules.source = source;
    self->name = text_new(context);
    *out = &self->rules;
    return link_library(self, source);
}
