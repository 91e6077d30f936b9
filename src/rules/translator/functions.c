/* Writes functions. Each is
 *
 *     int fN(Run *run, int depth, Any *pN..., Any vN..., Many m0, Any *rN... or Many *all)
 *
 * and returns 0, or the line on which it gave up. An inner function is only ever called by its
 * name, so it needs no closure: it is handed the addresses of the locals around it. */
#include "rules/translator/parts.h"

enum { LONGEST_SOURCE = 1 << 20 };

int count_parameters(const Translator *self, const Syntax *function, bool *has_rest) {
    int count = 0;
    const Syntax *name = function->first;
    for (; name->kind == SYNTAX_NAME && !spells(self, name, "..."); name = name->next)
        count++;
    *has_rest = name->kind == SYNTAX_NAME;
    return count;
}

/* These are all the captured locals in its scope. Whoever sees the function sees them too. */
const Syntax *next_captured(const Translator *self, Callee callee, const Syntax *name) {
    for (name = name ? name->scope : callee.node->scope;
         name && name->place.start > callee.root->place.start; name = name->scope)
        if (facts_of(self, name)->is_captured &&
            (facts_of(self, name)->assignments || !scopes_function_named(self, name)))
            return name;
    return NULL;
}

static bool is_call_of_itself(const Translator *self, const Syntax *node) {
    const Syntax *name = node->kind == SYNTAX_CALL ? facts_of(self, node->first)->target : NULL;
    return name && scopes_function_named(self, name) == self->instance->callee.node && !node->next;
}

void emit_return(Translator *self, const Syntax *node, const Syntax *first) {
    Instance *instance = self->instance;
    List values = emit_list(self, first, NULL, instance->wanted);
    for (int i = 0; i < instance->wanted; i++)
        emit(self, "*r%d = t%d; ", i, values.first + i);
    if (instance->wanted == ALL) {
        int count = values.tail == NO_TAIL ? values.count : ALL, many = new_temporaries(self, 1);
        if (!first || !is_call_of_itself(self, first))
            instance->results =
                instance->results == UNSEEN || instance->results == count ? count : ALL;
        emit_copy(self, node, values, many);
        emit(self, "*all = m%d; ", many);
    }
    emit(self, "return 0;\n");
}

static void write_signature(const Translator *self, const Instance *instance, Text *out) {
    text_format(out, "int f%d(Run *run, int depth", (int)(instance - self->instances));
    for (const Syntax *name = NULL; (name = next_captured(self, instance->callee, name));)
        text_format(out, ", Any *p%d", name->number);
    for (const Syntax *name = instance->callee.node->first; name->kind == SYNTAX_NAME;
         name = name->next)
        if (spells(self, name, "..."))
            text_add(out, ", Many m0");
        else
            text_format(out, ", Any v%d", name->number);
    for (int i = 0; i < instance->wanted; i++)
        text_format(out, ", Any *r%d", i);
    text_add(out, instance->wanted == ALL ? ", Many *all)" : ")");
}

static void write_instance(Translator *self, Instance *instance) {
    Instance *caller = self->instance;
    const Syntax *node = instance->callee.node;
    self->instance = instance;
    if (emit_block(self, node->last))
        emit_return(self, node, NULL);
    self->instance = caller;
    instance->is_written = true;
    instance->size += instance->body.length;
    if ((self->size += instance->size) > LONGEST_SOURCE)
        refuse(self, node, "is too long");
    Text *const texts[] = {&self->prototypes, &self->definitions};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_add(texts[i], is_inlined(instance) ? "INLINE " : "static ");
        write_signature(self, instance, texts[i]);
    }
    text_add(&self->prototypes, ";\n");
    text_format(&self->definitions, " {\n%s}\n", text_string(&instance->body));
    self->definitions.failed |= instance->body.failed;
    text_free(&instance->body);
}

Instance *instance_for(Translator *self, const Syntax *node, Callee callee, int wanted) {
    Instance *instance = self->instances;
    for (; instance < self->instances + self->instance_count; instance++)
        if (instance->callee.node == callee.node && instance->callee.closure == callee.closure &&
            instance->wanted == wanted && instance->is_label == self->is_label)
            return instance;
    if (self->instance_count == MOST_INSTANCES)
        refuse(self, node, "has too many functions");
    if (is_refused(self))
        return NULL;
    self->instance_count++;
    *instance = (Instance){.callee = callee,
                           .wanted = wanted,
                           .is_label = self->is_label,
                           .results = UNSEEN,
                           .body = text_new(self->tree.context)};
    write_instance(self, instance);
    return instance;
}
