/* The first pass, over the whole file: what each name refers to, and which variables change. */
#include "rules/translator/parts.h"

bool scopes_same_name(const Translator *self, const Syntax *a, const Syntax *b) {
    const char *source = self->tree.source;
    return place_length(a->place) == place_length(b->place) &&
           !memcmp(source + a->place.start, source + b->place.start,
                   (size_t)place_length(a->place));
}

const Syntax *scopes_look_up(const Translator *self, const Syntax *scope, const Syntax *name) {
    while (scope && !scopes_same_name(self, scope, name))
        scope = scope->scope;
    return scope;
}

static const Syntax *find_label(const Translator *self, const Syntax *jump) {
    for (const Syntax *block = jump; block; block = facts_of(self, block)->parent)
        for (const Syntax *label = block->first; label; label = label->next)
            if (label->kind == SYNTAX_LABEL && scopes_same_name(self, label->first, jump->first))
                return label;
    return jump; /* Lua would not have loaded the file */
}

static void note_variable(Translator *self, const Syntax *variable) {
    Facts *facts = facts_of(self, variable);
    if (!(facts->target = scopes_look_up(self, variable->scope, variable)))
        return;
    Facts *declared = facts_of(self, facts->target);
    bool is_inner = declared->function != facts->function;
    declared->is_captured |= is_inner;
    if (facts->parent->kind == SYNTAX_TARGETS) {
        declared->assignments++;
        declared->assigned = facts->value;
        declared->is_assigned_within |= is_inner;
    }
}

/* Pairs the names of a declaration, or the targets of an assignment, with their values. */
static void note_values(Translator *self, const Syntax *names, const Syntax *value) {
    while (value && !syntax_is_value(value))
        value = value->next;
    for (const Syntax *name = names, *end = value; value && name && name != end;
         name = name->next, value = value->next)
        facts_of(self, name)->value = value;
}

static void walk(Translator *self, const Syntax *node, const Syntax *function) {
    if ((node->kind == SYNTAX_VARIABLE || node->kind == SYNTAX_NAME) && spells(self, node, "_ENV"))
        refuse(self, node, "uses _ENV");
    if (node->kind == SYNTAX_VARIABLE)
        note_variable(self, node);
    else if (node->kind == SYNTAX_GOTO)
        facts_of(self, node)->target = find_label(self, node);
    else if (node->kind == SYNTAX_LOCAL || node->kind == SYNTAX_LOCAL_FUNCTION)
        note_values(self, node->first, node->first);
    else if (node->kind == SYNTAX_ASSIGN)
        note_values(self, node->first->first, node->first);
    function = node->kind == SYNTAX_FUNCTION ? node : function;
    for (const Syntax *child = node->first; child; child = child->next) {
        facts_of(self, child)->parent = node;
        facts_of(self, child)->function = function;
        walk(self, child, function);
    }
}

/* For Lua, a line ends in \n, \r, or one of each. */
static void number_lines(const Text *source, int *lines) {
    char first = '\0'; /* of a line's end, if it is the byte before */
    lines[0] = 1;
    for (size_t i = 0; i < source->length; i++) {
        char byte = source->bytes[i];
        bool ends_line = is_one_of(byte, "\r\n") && (!first || byte == first);
        lines[i + 1] = lines[i] + ends_line;
        first = (char)(ends_line ? byte : 0);
    }
}

zm_status scopes_find(Translator *self) {
    Context *context = self->rules->rules.context;
    const Text *source = self->rules->rules.source;
    if (!(self->lines = memory_new(context, source->length + 1, sizeof *self->lines)))
        return ZM_LIMIT;
    number_lines(source, self->lines);
    zm_status status = syntax_parse_file(context, text_string(source), &self->tree);
    if (status == ZM_BAD_INPUT)
        refuse(self, &(Syntax){.place = self->tree.fault},
               "is past the translator's limits (%.80s)", context->error.message);
    if (status != ZM_OK)
        return status == ZM_BAD_INPUT ? ZM_OK : status;
    if (!(self->facts = memory_new(context, (size_t)self->tree.newest->number + 1, sizeof(Facts))))
        return ZM_LIMIT;
    walk(self, self->tree.root, NULL);
    return ZM_OK;
}

const Syntax *scopes_own_local(const Translator *self, const Syntax *node) {
    const Syntax *name = node->kind == SYNTAX_VARIABLE ? facts_of(self, node)->target : NULL;
    return name && name->place.start > self->instance->callee.root->place.start ? name : NULL;
}

/* The one value but nil that the file ever gives to this local, or NULL. */
static const Syntax *only_value_of_local(const Translator *self, const Syntax *name) {
    const Facts *facts = facts_of(self, name);
    bool starts_as_nil =
        facts->parent->kind == SYNTAX_LOCAL && facts->parent->last->kind == SYNTAX_NAME;
    return facts->assignments != starts_as_nil ? NULL
           : starts_as_nil                     ? facts->assigned
                                               : facts->value;
}

static const Syntax *only_value_of_global(const Translator *self, const char *name) {
    const Syntax *value = NULL;
    int count = 0;
    for (const Syntax *node = self->tree.newest; node; node = node->older) {
        const Facts *facts = facts_of(self, node);
        if (node->kind != SYNTAX_VARIABLE || facts->target)
            continue;
        if (spells(self, node, "_G"))
            return NULL;
        if (facts->parent->kind == SYNTAX_TARGETS && spells(self, node, name) && !count++)
            value = facts->value;
    }
    return count == 1 ? value : NULL;
}

/* One that is assigned must see no later locals, since its callers might not. */
const Syntax *scopes_function_named(const Translator *self, const Syntax *name) {
    const Facts *facts = facts_of(self, name);
    const Syntax *value = only_value_of_local(self, name);
    return value && value->kind == SYNTAX_FUNCTION &&
                   (!facts->assignments || value->scope == facts->parent->last)
               ? value
               : NULL;
}

static bool is_defined_at(const Translator *self, const Syntax *node, const lua_Debug *about) {
    return node->kind == SYNTAX_FUNCTION &&
           self->lines[node->sign.place.start] == about->linedefined &&
           self->lines[node->place.end - 1] == about->lastlinedefined;
}

/* Lua tells only on which lines a closure was defined. Where several share those, the name does. */
const Syntax *scopes_find_closure(Translator *self, const Syntax *local, const char *global) {
    lua_Debug about;
    lua_pushvalue(self->lua, -1);
    lua_getinfo(self->lua, ">Su", &about);
    const Syntax *found = NULL;
    int count = 0;
    for (const Syntax *node = self->tree.newest; node; node = node->older)
        if (is_defined_at(self, node, &about) && !count++)
            found = node;
    if (count > 1)
        found = local    ? only_value_of_local(self, local)
                : global ? only_value_of_global(self, global)
                         : NULL;
    bool has_rest;
    return found && is_defined_at(self, found, &about) &&
                   count_parameters(self, found, &has_rest) == about.nparams
               ? found
               : NULL;
}
