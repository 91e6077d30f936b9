#include "rules/opened.h"

void opened_begin(Opened *opened, Context *context, const char *path, const char *source,
                  const Value *settings) {
    static const Value none = {.kind = VALUE_NONE};
    bool is_c = strcmp(path, "g.c") == 0;
    *opened = (Opened){.source = text_new(context), .list.context = context};
    text_add(&opened->source, is_c ? "#include <zermelo_rules.h>\n" : "");
    text_add(&opened->source, source);
    assert_ok(context, (is_c ? c_rules_open : lua_rules_open)(context, path, &opened->source,
                                                              &opened->rules));
    assert_ok(context, opened->rules->ops.configure(opened->rules, settings ? settings : &none));
}

void opened_end(Opened *opened) {
    move_list_free(&opened->list);
    rules_close(opened->rules);
    text_free(&opened->source);
}

zm_status list_moves_of(Rules *rules, int64_t item, MoveList *out) {
    Result result;
    return rules_expand(rules, (Position){&item, 1, 0}, out, &result);
}
