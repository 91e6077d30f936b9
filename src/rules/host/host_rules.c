/* Calls the functions that a host gave to zm_game_open_callbacks.
 *
 * A jump out of a callback would skip the host's own frames, which may be an interpreter's. So
 * zm_move only says when to stop, and does nothing from then on. */
#include "rules/rules.h"

_Static_assert((int)ZM_LOSS == RESULT_LOSS && (int)ZM_SECOND_WINS == RESULT_SECOND_WINS,
               "a zm_result is a Result");

/* A move from an interpreter costs more than a look at the memo, so the solver looks early. */
enum { HOST_FIRST_BATCH = 4 };

typedef struct HostRules {
    Rules rules;
    const zm_callbacks *callbacks;
    MoveList parameters; /* their integers, as one record */
    IntList counted;     /* the same with lengths */
    MoveList key;        /* the latest */
} HostRules;

/* One call of `moves`, `start` or `key`. */
struct zm_moves {
    Rules *rules;
    Function function;
    MoveList *list;
    size_t batch;     /* the size of the list at which zm_move drains it */
    bool stopped;     /* by a failure, or because the solver has seen enough */
    zm_status status; /* the first failure */
};

static void stop_unless_ok(zm_moves *out, zm_status status) {
    out->status = status;
    out->stopped = status != ZM_OK;
}

#define refuse(out, ...) stop_unless_ok(out, fail_in_rules((out)->rules, __VA_ARGS__))

static void add_part(zm_moves *out, const char *word, int kind, const int64_t *p, int count) {
    if (count < 0)
        refuse(out, "%s was given a negative count", word);
    else if (count && !p)
        refuse(out, "%s was given NULL for a position that is not empty", word);
    else
        stop_unless_ok(out, move_list_add(out->list, kind, p, (size_t)count));
}

int zm_move(zm_moves *out, const int64_t *p, int count) {
    if (!out || out->stopped)
        return 1;
    if (out->function == FUNCTION_START && move_list_size(out->list))
        refuse(out, "there is only one start: give its further parts to zm_move_plus");
    else if (out->function == FUNCTION_KEY && move_list_size(out->list))
        refuse(out, "a position has only one key: call zm_move once");
    else if (move_list_size(out->list) >= out->batch)
        out->stopped = !move_list_drain(out->list, &out->batch, LARGEST_BATCH);
    if (!out->stopped)
        add_part(out, "zm_move", ZM_RULES_TO, p, count);
    return out->stopped;
}

/* Whether a record of this kind may be added to the last move. */
static bool may_describe(zm_moves *out, const char *word, int kind) {
    if (!out || out->stopped)
        return false;
    if (out->function == FUNCTION_KEY || (out->function == FUNCTION_START && kind != ZM_RULES_PLUS))
        refuse(out, "%s belongs in moves", word);
    else if (!move_list_size(out->list))
        refuse(out, "%s describes the move before it: call zm_move first", word);
    else if (kind == ZM_RULES_GAIN && !out->rules->scored)
        refuse(out, "%s needs a game with points: set `scored` in the callbacks", word);
    return !out->stopped;
}

void zm_move_plus(zm_moves *out, const int64_t *p, int count) {
    if (may_describe(out, "zm_move_plus", ZM_RULES_PLUS))
        add_part(out, "zm_move_plus", ZM_RULES_PLUS, p, count);
}

void zm_move_gain(zm_moves *out, int64_t points) {
    if (may_describe(out, "zm_move_gain", ZM_RULES_GAIN))
        stop_unless_ok(out, move_list_add(out->list, ZM_RULES_GAIN, &points, 1));
}

void zm_move_again(zm_moves *out) {
    if (may_describe(out, "zm_move_again", ZM_RULES_AGAIN))
        stop_unless_ok(out, move_list_add(out->list, ZM_RULES_AGAIN, NULL, 0));
}

void zm_move_name(zm_moves *out, const char *name) {
    if (!may_describe(out, "zm_move_name", ZM_RULES_AS))
        return;
    if (!name)
        refuse(out, "zm_move_name was given NULL for a name");
    else if (out->list->naming)
        stop_unless_ok(out, move_list_add_name(out->list, name, strlen(name)));
}

void zm_move_prefer(zm_moves *out, int64_t x) {
    if (may_describe(out, "zm_move_prefer", ZM_RULES_PREFER) && out->list->preferring)
        stop_unless_ok(out, move_list_add(out->list, ZM_RULES_PREFER, &x, 1));
}

static zm_status check_return(const Rules *rules, int code) {
    return code ? fail_in_rules(rules, "the callback returned %d", code) : ZM_OK;
}

static int turn_of(const Rules *rules, Position position) {
    return rules->partisan ? position.turn + 1 : 0;
}

static zm_status call_moves(Rules *rules, Position position, MoveList *list) {
    const zm_callbacks *callbacks = ((HostRules *)rules)->callbacks;
    TRY(context_poll(rules->context)); /* an engine's own polls count on quick rules */
    zm_moves out = {rules, FUNCTION_MOVES, list, move_list_first_batch(list, HOST_FIRST_BATCH),
                    false, ZM_OK};
    int code = callbacks->moves(callbacks->user, position.items, (int)position.count,
                                turn_of(rules, position), &out);
    zm_status status = out.status != ZM_OK ? out.status : check_return(rules, code);
    return rules_blame(rules, status, "moves", position);
}

static zm_status call_over(Rules *rules, Position position, Result *out) {
    const zm_callbacks *callbacks = ((HostRules *)rules)->callbacks;
    TRY(context_poll(rules->context));
    zm_result result = ZM_PLAY_ON;
    int code = callbacks->over(callbacks->user, position.items, (int)position.count,
                               turn_of(rules, position), &result);
    zm_status status = check_return(rules, code);
    if (status == ZM_OK && !rules_allow_result(rules, (int)result))
        status = fail_in_rules(rules,
                               "over gave %d, but must give ZM_PLAY_ON, ZM_LOSS, ZM_WIN or "
                               "ZM_DRAW, or if partisan ZM_FIRST_WINS or ZM_SECOND_WINS",
                               (int)result);
    *out = status == ZM_OK ? (Result)result : RESULT_NONE;
    return rules_blame(rules, status, "over", position);
}

static zm_status call_key(Rules *rules, Position *position) {
    HostRules *self = (HostRules *)rules;
    move_list_clear(&self->key);
    zm_moves out = {rules, FUNCTION_KEY, &self->key, SIZE_MAX, false, ZM_OK};
    int code = self->callbacks->key(self->callbacks->user, position->items, (int)position->count,
                                    turn_of(rules, *position), &out);
    zm_status status = out.status != ZM_OK ? out.status : check_return(rules, code);
    if (status == ZM_OK && !move_list_size(&self->key))
        status = fail_in_rules(rules, "key must call zm_move with the key");
    TRY(rules_blame(rules, status, "key", *position));
    *position = record_position(self->key.records, position->turn);
    return ZM_OK;
}

static zm_status call_show(Rules *rules, Position position, Text *out) {
    const zm_callbacks *callbacks = ((HostRules *)rules)->callbacks;
    const char *text = NULL;
    int code = callbacks->show(callbacks->user, position.items, (int)position.count,
                               turn_of(rules, position), &text);
    TRY(rules_blame(rules, check_return(rules, code), "show", position));
    text_add(out, text ? text : "");
    return text_status(out);
}

static bool call_spell(Rules *rules, Position position, Text *out) {
    const zm_callbacks *callbacks = ((HostRules *)rules)->callbacks;
    const char *text = NULL;
    if (callbacks->spell(callbacks->user, position.items, (int)position.count, &text) || !text)
        return false;
    text_add(out, text);
    return true;
}

static zm_status add_counted(Context *context, const Value *value, IntList *out) {
    if (value->kind == VALUE_INTEGER)
        return int_list_push(context, out, value_int64(value));
    bool is_list = value->kind == VALUE_LIST;
    size_t length = is_list ? value->count : strlen(value->text);
    TRY(int_list_push(context, out, (int64_t)length));
    for (size_t i = 0; i < length; i++)
        TRY(is_list ? add_counted(context, &value->items[i], out)
                    : int_list_push(context, out, (unsigned char)value->text[i]));
    return ZM_OK;
}

static zm_status spread_parameters(HostRules *self, const Value *parameters, Position *out) {
    Rules *rules = &self->rules;
    if (!self->callbacks->with_lengths) {
        move_list_clear(&self->parameters);
        TRY(rules_spread(rules, parameters, &self->parameters));
        *out = record_position(self->parameters.records, 0);
        return ZM_OK;
    }
    self->counted.count = 0;
    for (size_t i = 0; i < rules->parameter_count; i++)
        TRY(add_counted(rules->context, &parameters[i], &self->counted));
    if (self->counted.count > INT32_MAX)
        return fail_limit(rules->context, "the parameters have 2^31 items or more");
    *out = int_list_position(&self->counted, 0);
    return ZM_OK;
}

static zm_status call_start(Rules *rules, const Value *parameters, MoveList *list) {
    HostRules *self = (HostRules *)rules;
    Position given;
    TRY(spread_parameters(self, parameters, &given));
    zm_moves out = {rules, FUNCTION_START, list, SIZE_MAX, false, ZM_OK};
    int code = self->callbacks->start(self->callbacks->user, given.items, (int)given.count, &out);
    zm_status status = out.status != ZM_OK ? out.status : check_return(rules, code);
    if (status == ZM_OK && !move_list_size(list))
        status = fail_in_rules(rules, "start must call zm_move with the position");
    return rules_blame_start(rules, status, parameters);
}

/* Callbacks have no settings: their `user` serves for that. */
static zm_status configure(Rules *rules, const Value *settings) {
    (void)rules, (void)settings;
    return ZM_OK;
}

static void close_rules(Rules *rules) {
    HostRules *self = (HostRules *)rules;
    move_list_free(&self->parameters);
    int_list_free(rules->context, &self->counted);
    move_list_free(&self->key);
    memory_free(rules->context, rules);
}

static zm_status read_declarations(Rules *rules, const zm_callbacks *callbacks) {
    int stuck = (int)callbacks->stuck, endless = (int)callbacks->endless;
    if (stuck < ZM_PLAY_ON || stuck > ZM_SECOND_WINS)
        return fail_in_rules(rules, "stuck is %d, which is no zm_result", stuck);
    if (endless && (endless < ZM_DRAW || endless > ZM_SECOND_WINS))
        return fail_in_rules(rules, "endless must be ZM_DRAW, ZM_FIRST_WINS or ZM_SECOND_WINS, as "
                                    "endless play has no last mover");
    rules->stuck = stuck ? (Result)stuck : rules->stuck;
    rules->endless = endless ? (Result)endless : rules->endless;
    rules->partisan = callbacks->partisan;
    rules->scored = callbacks->scored;
    TRY(rules_declare_all(rules, callbacks->params, false));
    for (int player = 0; player < 2 && (callbacks->players[0] || callbacks->players[1]); player++)
        TRY(rules_name_player(rules, player, callbacks->players[player]));
    return rules_check_declarations(rules);
}

zm_status host_rules_open(Context *context, const char *name, const zm_callbacks *callbacks,
                          Rules **out) {
    HostRules *self = memory_new(context, 1, sizeof *self);
    if (!self)
        return ZM_LIMIT;
    *out = &self->rules;
    rules_init(*out, context, name);
    self->rules.ops = (RulesOps){.close = close_rules,
                                 .configure = configure,
                                 .start = callbacks->start ? call_start : NULL,
                                 .moves = call_moves,
                                 .over = callbacks->over ? call_over : NULL,
                                 .key = callbacks->key ? call_key : NULL,
                                 .show = callbacks->show ? call_show : NULL,
                                 .spell = callbacks->spell ? call_spell : NULL};
    self->callbacks = callbacks;
    self->parameters.context = self->key.context = context;
    return read_declarations(*out, callbacks);
}
