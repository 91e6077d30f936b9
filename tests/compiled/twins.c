#include "compiled/twins.h"

#include <stdio.h>
#include <stdlib.h>

static void compile_with_sanitizer(void) {
    static const char flags[] = "-fsanitize=undefined,float-cast-overflow "
                                "-fsanitize-undefined-trap-on-error";
    const char *compiler = getenv("CC");
    char command[1024];
    snprintf(command, sizeof command, "%s %s", compiler ? compiler : "cc", flags);
    if (!compiler || !strstr(compiler, flags))
        setenv("CC", command, true);
}

void twins_open(Twins *twins, Context *context, const char *source) {
    static const Value none = {.kind = VALUE_NONE};
    compile_with_sanitizer();
    *twins = (Twins){.source = text_new(context)};
    text_add(&twins->source, source);
    for (int i = 0; i < 2; i++) {
        twins->lists[i] = (MoveList){.context = context, .preferring = true};
        assert_ok(context, lua_rules_open(context, "g.lua", &twins->source, &twins->rules[i]));
        twins->rules[i]->compile = i ? COMPILE_ALWAYS : COMPILE_NEVER;
        assert_ok(context, twins->rules[i]->ops.configure(twins->rules[i], &none));
    }
}

void twins_close(Twins *twins) {
    for (int i = 0; i < 2; i++) {
        move_list_free(&twins->lists[i]);
        rules_close(twins->rules[i]);
    }
    text_free(&twins->source);
}

static bool is_interpreted(const Rules *rules) {
    return !((const LuaRules *)rules)->compiled->code;
}

/* Gives the status, and writes all that the rules said. */
static zm_status describe(Rules *rules, Position position, MoveList *list, Text *out,
                          bool *has_given_up) {
    Result result;
    zm_status status = rules_expand(rules, position, list, &result);
    *has_given_up = is_interpreted(rules);
    if (status == ZM_OK && rules->ops.key)
        status = rules->ops.key(rules, &position);
    *has_given_up |= is_interpreted(rules);
    if (status != ZM_OK) {
        text_add(out, rules->context->error.message);
        return status;
    }
    text_format(out, "result %d, words %x, key ", (int)result, list->used);
    rules_write(rules, position, " ", false, out);
    for (const int64_t *record = list->records; record < list->next;
         record = record_after(record)) {
        text_format(out, "; %d: ", record_kind(record));
        if (record_is_part(record))
            rules_write(rules, record_position(record, 0), " ", true, out);
        else if (record_count(record))
            text_add_number(out, record[1]);
    }
    return ZM_OK;
}

zm_status twins_compare(Twins *twins, const int64_t *items, uint32_t count) {
    Compiled *compiled = ((LuaRules *)twins->rules[1])->compiled;
    Position position = {items, count, twins->rules[0]->partisan && count && items[0] % 2};
    Text said[2];
    zm_status statuses[2];
    /* However often it has given up, the code is to be tried again. And it is to skip its trial, in
     * which the interpreter would find each error first. */
    compiled->schedule = (Schedule){0};
    for (Function function = 0; function < FUNCTION_COUNT; function++)
        compiled->trials[function] = 1000;
    for (int i = 0; i < 2; i++) {
        said[i] = text_new(twins->source.context);
        statuses[i] =
            describe(twins->rules[i], position, &twins->lists[i], &said[i], &twins->has_given_up);
    }
    if (statuses[0] != statuses[1] || strcmp(said[0].bytes, said[1].bytes) != 0 ||
        compiled->builder->is_distrusted) {
        (void)fprintf(stderr, "%s\ninterpreted: %s\ncompiled: %s\n", twins->source.bytes,
                      said[0].bytes, said[1].bytes);
        fail_msg("they differ at %s", position_text(twins->rules[0], position).text);
    }
    text_free(&said[0]);
    text_free(&said[1]);
    twins->sound_calls += statuses[0] == ZM_OK;
    twins->given_up += statuses[0] == ZM_OK && twins->has_given_up;
    return statuses[0];
}
