/* Rules files in Lua, through our parser and the translator. The C is not compiled. */
#include "base/cleanup.h"
#include "fuzz/target.h"
#include "lua/parser.h"
#include "rules/translator/translator.h"

static void translate_rules(Rules *rules) {
    static atomic_bool is_distrusted;
    Value settings[RULES_MAX_INPUTS];
    CLEANUP(text_free) Text graph = text_new(rules->context);
    graph_pack(&graph, &(Graph){.order = 2, .row = {2, 1}}, slice_of("an edge"));
    for (size_t i = 0; i < rules->setting_count && !graph.failed; i++)
        settings[i] = rules->inputs[rules->parameter_count + i].is_graph
                          ? graph_unpack(&graph, &(size_t){0})
                          : value_integer(3);
    if (graph.failed || rules->ops.configure(rules, settings) != ZM_OK)
        return;
    Runtime runtime;
    Translation translation;
    runtime_init(&runtime, (LuaRules *)rules, &is_distrusted);
    runtime_clear(&runtime);
    if (translator_run(&runtime, rules->setting_count % 2, &translation) == ZM_OK) {
        const char *reason = translation.hindrance.reason,
                   *source = text_string(&translation.source);
        insist(!strstr(reason, "translator's limits") || strstr(reason, "more than"),
               "Lua reads the file, and we say that it %s", reason);
        insist(translation.hindrance.line || !strpbrk(source, "\"'\\"), "the source has text");
    }
    text_free(&translation.source);
    runtime_free(&runtime);
}

static void run_lua_files(char *bytes, size_t size) {
    (void)size;
    Context context;
    Budget budget;
    context_init(&context, &budget);
    budget.memory_limit = 16 << 20;
    budget.time_limit = 0.05;
    SyntaxTree tree;
    (void)syntax_parse_file(&context, bytes, &tree);
    syntax_free(&tree);
    Text source = text_new(&context);
    text_add(&source, bytes);
    Rules *rules = NULL;
    if (lua_rules_open(&context, "g.lua", &source, &rules) == ZM_OK)
        translate_rules(rules);
    rules_close(rules);
    text_free(&source);
    insist(atomic_load(&budget.memory_used) == 0, "memory leaked");
}

static void seed_from_gallery(SeedSink *sink) {
    seed_from_files(sink, SOURCE_ROOT "/games/*.lua", false);
}

const Target target_lua_files = {
    .name = "lua",
    .run = run_lua_files,
    .seeds =
        (const char *const[]){
            "local M, k <const> = {0x1p4, ['a'] = [=[\n]=]}, 2; function M.f(...) return ... end "
            "function M:g() end\nfunction moves(n, ...) local t = {M.f(...), x = 1e3} ::top:: "
            "repeat local a = n until a for i, v in pairs(t) do if v then goto top end end\n"
            "local function f() n = n // k return f() end while n do t[1], n = f() break end end",
            NULL},
    .more_seeds = seed_from_gallery};
