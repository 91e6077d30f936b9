/* Runs the passes, and writes the entries through which the solver calls the code. */
#include "rules/translator/parts.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_BODY = 1 << 20 };

void refuse(Translator *self, const Syntax *node, const char *format, ...) {
    Hindrance *hindrance = &self->out->hindrance;
    if (hindrance->line)
        return;
    hindrance->line = line_of(self, node);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(hindrance->reason, sizeof hindrance->reason, format, arguments);
    va_end(arguments);
}

void emit(Translator *self, const char *format, ...) {
    if (is_refused(self))
        return;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&self->instance->body, format, arguments);
    va_end(arguments);
}

void need(Translator *self, const Syntax *node, const char *format, ...) {
    if (is_refused(self))
        return;
    emit(self, "NEED(%d, ", line_of(self, node));
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&self->instance->body, format, arguments);
    va_end(arguments);
    emit(self, ");\n");
}

bool go_deeper(Translator *self, const Syntax *node) {
    luaL_checkstack(self->lua, LUA_MINSTACK, NULL);
    sandbox_poll(self->lua);
    if (self->depth == MOST_DEPTH || self->instance->body.length > LONGEST_BODY)
        refuse(self, node, "is too long, or nested too deeply");
    self->depth += !is_refused(self);
    return !is_refused(self);
}

/* The position, or the parameters, as arguments. */
static List emit_entry_arguments(Translator *self, Function function, const Syntax *node) {
    bool has_rest;
    int count = count_parameters(self, node, &has_rest), rest = new_temporaries(self, 1);
    List arguments = {new_temporaries(self, count), 0, rest};
    if (function == FUNCTION_START) {
        emit(self, "Many m%d = run->parameters;\n", rest);
        return arguments;
    }
    need(self, node, "count <= LONGEST_MANY");
    for (; arguments.count < count; arguments.count++) {
        int to = arguments.first + arguments.count;
        emit(self, "Any t%d; ", to);
        need(self, node, "take_item(run, items, count, %d, &t%d)", arguments.count, to);
    }
    if (!has_rest)
        return (List){arguments.first, count, NO_TAIL};
    emit(self, "Many m0 = {0}; ");
    need(self, node, "count <= %d || run->host.read_items(run, items + %d, count - %d, &m0)", count,
         count, count);
    return (List){arguments.first, count, 0};
}

static void write_entry(Translator *self, Function function) {
    const char *name = function_names[function];
    Instance *entry = self->instance = &self->entry;
    lua_rawgeti(self->lua, LUA_REGISTRYINDEX, self->rules->functions[function]);
    if (!callee_of_closure(self, NULL, name, &entry->callee)) {
        self->out->hindrance = (Hindrance){.line = self->rules->lines[function]};
        snprintf(self->out->hindrance.reason, sizeof self->out->hindrance.reason,
                 "defines %s as a built-in function or a method, or on another's line", name);
        return;
    }
    const Syntax *node = entry->callee.node;
    bool gives_position = function == FUNCTION_START || function == FUNCTION_KEY;
    self->is_guarded = false;
    text_cut(&entry->body, 0);
    List arguments = emit_entry_arguments(self, function, node);
    List results =
        emit_call_of(self, node, entry->callee, arguments,
                     new_temporaries(self, MOST_FIXED_RESULTS), gives_position ? ALL : 1);
    if (gives_position)
        emit_record(self, node, RECORD_POSITION, results);
    else if (function == FUNCTION_OVER)
        need(self, node, "take_result(run, t%d, %d)", results.first,
             self->rules->rules.partisan ? RESULT_SECOND_WINS : RESULT_DRAW);
    else
        need(self, node, "!is_true(t%d)", results.first);
    if (function == FUNCTION_KEY)
        need(self, node, "run->position_count || !count");
    if (function == FUNCTION_MOVES) /* so that it learns if it is distrusted */
        need(self, node, "spend(run)");
    if (!is_refused(self))
        text_format(&self->definitions,
                    "int entry_%d(Run *run, const int64_t *items, int64_t count) {\n"
                    "int depth = 0;\n%sreturn 0;\n}\n",
                    function, text_string(&entry->body));
    self->definitions.failed |= entry->body.failed;
}

/* A search calls neither `start` nor `regions`, so the rest does without them if need be. */
static void try_entry(Translator *self, Function function) {
    if (!self->rules->lines[function] || is_refused(self))
        return;
    size_t prototypes = self->prototypes.length, definitions = self->definitions.length;
    int instance_count = self->instance_count;
    bool uses_floats = self->uses_floats, uses_text = self->uses_text;
    const Rules *rules = &self->rules->rules;
    for (size_t i = 0; function == FUNCTION_START && i < rules->parameter_count; i++)
        self->uses_text |= rules->inputs[i].is_text;
    write_entry(self, function);
    if (!is_refused(self))
        return;
    self->out->of_function[function] = self->out->hindrance;
    self->out->hindrance.line = 0;
    text_cut(&self->prototypes, prototypes);
    text_cut(&self->definitions, definitions);
    self->instance_count = instance_count;
    self->uses_floats = uses_floats;
    self->uses_text = uses_text;
}

static int write_entries(lua_State *lua) {
    Translator *self = lua_touserdata(lua, 1);
    const LuaRules *rules = self->rules;
    if (!(self->copies = table_make(&self->runtime->run, (Many){0}, (Many){0})))
        return luaL_error(lua, "its tables need more memory");
    lua_pushliteral(lua, "");
    if (luaL_getmetafield(lua, -1, "__tostring") != LUA_TNIL)
        refuse(self, self->tree.root, "gives strings a __tostring");
    for (Function function = FUNCTION_MOVES; function < FUNCTION_SHOW; function++)
        if (rules->lines[function] && !is_refused(self) && function != FUNCTION_REGIONS &&
            !(function == FUNCTION_KEY && rules->rules.built_in_key))
            write_entry(self, function);
    try_entry(self, FUNCTION_REGIONS);
    try_entry(self, FUNCTION_START);
    return 0;
}

static zm_status run_passes(Translator *self) {
    Text *source = &self->out->source;
    TRY(scopes_find(self));
    if (is_refused(self))
        return ZM_OK;
    if (sandbox_protect(self->rules->sandbox, write_entries, self) != ZM_OK)
        return ZM_LIMIT;
    text_format(source,
                "#define ZERMELO_RULES_HOST\n#define USES_FLOATS %d\n#define USES_TEXT %d\n"
                "#include <" COMPILED_HEADER ">\n%s%s",
                self->uses_floats, self->uses_text, text_string(&self->prototypes),
                text_string(&self->definitions));
    return source->failed || self->prototypes.failed || self->definitions.failed ? ZM_LIMIT : ZM_OK;
}

zm_status translator_run(Runtime *runtime, bool is_generic, Translation *out) {
    LuaRules *rules = runtime->rules;
    Context *context = rules->rules.context;
    *out = (Translation){.source = text_new(context)};
    Translator *self = memory_new(context, 1, sizeof *self);
    if (!self)
        return ZM_LIMIT;
    self->runtime = runtime;
    self->rules = rules;
    self->lua = rules->lua;
    self->is_generic = is_generic;
    self->out = out;
    self->uses_text = rules->rules.symbols.count;
    self->prototypes = self->definitions = self->entry.body = text_new(context);
    zm_status status = run_passes(self);
    for (int i = 0; i < self->instance_count; i++)
        text_free(&self->instances[i].body);
    text_free(&self->entry.body);
    text_free(&self->prototypes);
    text_free(&self->definitions);
    syntax_free(&self->tree);
    memory_free(context, self->facts);
    memory_free(context, self->lines);
    memory_free(context, self);
    return status;
}
