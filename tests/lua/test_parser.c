#include "base/text.h"
#include "lua/parser.h"
#include "support/support.h"

#include <stdio.h>

/* Writes a leaf as its source, with a ' after a local; and any other node in brackets. */
static void draw(Text *out, const char *source, const Syntax *node) {
    char leaf[64];
    snprintf(leaf, sizeof leaf, "%.*s", place_length(node->place), source + node->place.start);
    if (!node->first) {
        text_add(out, leaf);
        text_add(out,
                 node->kind == SYNTAX_VARIABLE && syntax_sees_local(source, node, leaf) ? "'" : "");
        return;
    }
    for (const Syntax *child = node->first; child; child = child->next) {
        assert_true(child->place.start >= node->place.start && child->place.end <= node->place.end);
        text_add(out, child == node->first ? "[" : " ");
        draw(out, source, child);
    }
    text_add(out, "]");
}

static void trees_follow_the_grammar_and_the_scopes(void **state) {
    static const char *const cases[][2] = {
        {"a - b - c * d", "[[a b] [c d]]"},
        {"-a ^ b ^ -c", "[[a [b [c]]]]"},
        {"a .. b .. c + d", "[a [b [c d]]]"},
        {"a or b and c && d or e < f | g", "[a [b c d] [e [f g]]]"},
        {"a.b[c]:d 'e' --[==[ ]] ]==] {f, g = h; [i] = j}", "[[[[a b] c] d 'e'] [f [g h] [i j]]]"},
        {"function(a) local b <const> = a + b return b end", "[a [[b [a' b]] [b']]]"},
        {"function() for i = i, 2 do f(i) end g(i) end", "[[[i i 2 [[f i']]] [g i]]]"},
        {"function() repeat local a until a a, b = 1 end", "[[[[[a]] a'] [[a b] 1]]]"},
        {"function() local function f() goto x f() end end", "[[[f [[[x] [f']]]]]]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SyntaxTree tree;
        Text drawn = text_new(*state);
        assert_ok(*state, syntax_parse(*state, cases[i][0], &tree));
        draw(&drawn, tree.source, tree.root);
        assert_string_equal(text_string(&drawn), cases[i][1]);
        text_free(&drawn);
        syntax_free(&tree);
    }
}

static void a_file_may_define_functions_by_name(void **state) {
    SyntaxTree tree;
    Text drawn = text_new(*state);
    assert_ok(*state, syntax_parse_file(
                          *state, "local a = ... function a.b:c(d) end function e() end", &tree));
    draw(&drawn, tree.source, tree.root);
    assert_string_equal(text_string(&drawn), "[[a ...] [[[[a' b] c]] [d ]] [[e] []]]");
    text_free(&drawn);
    syntax_free(&tree);
    assert_fails(*state, syntax_parse_file(*state, "f() end", &tree), ZM_BAD_INPUT, "a statement");
    syntax_free(&tree);
}

static void a_fault_has_its_place(void **state) {
    static const char *const cases[][3] = {{"a ** b", "** b", "write pow(a, b)"},
                                           {"f('a", "'a", "string is never closed"},
                                           {"a --[[", "--[[", "comment is never closed"},
                                           {"a $", "$", "'$' has no meaning"},
                                           {"(a b)", "b)", "')' should stand here"},
                                           {"function() if a then", "", "'end' is missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SyntaxTree tree;
        assert_fails(*state, syntax_parse(*state, cases[i][0], &tree), ZM_BAD_INPUT, cases[i][2]);
        assert_string_equal(tree.source + tree.fault.start, cases[i][1]);
        syntax_free(&tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(trees_follow_the_grammar_and_the_scopes),
                                       TEST(a_file_may_define_functions_by_name),
                                       TEST(a_fault_has_its_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
