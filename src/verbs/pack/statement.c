/* The start of a statement, from the game's description, the layout and the ranges. */
#include "base/escape.h"
#include "base/slice.h"
#include "verbs/pack/parts.h"
#include "verbs/pack/template.h"

static void write_title(const Game *game, Text *out) {
    const char *slash = strrchr(game->name, '/'), *name = slash ? slash + 1 : game->name;
    const char *dot = game->source ? strrchr(name, '.') : NULL;
    for (; *name && name != dot; name++)
        text_add_char(out, (char)(is_name_character(*name) && *name != '_' ? *name : '-'));
    text_add(out, out->length ? "" : "game");
}

static void write_code(Text *out, const char *code) {
    text_add(out, "\\texttt{");
    escape_tex(out, code);
    text_add_char(out, '}');
}

/* Adds the text as code, and empties it. */
static void move_code(Text *out, Text *code) {
    write_code(out, text_string(code));
    out->failed |= code->failed;
    text_cut(code, 0);
}

static void describe_layout(const Pack *pack, Text *code, Text *out) {
    const Problem *problem = &pack->question->problem;
    const Game *game = problem->game;
    const Layout *layout = problem->layout;
    if (layout ? layout->counts_cases : pack->kind != KIND_INTERACTOR)
        text_format(out, "The first line has the number of cases, from 1 to %zu. ",
                    pack->most_cases);
    else if (!layout)
        text_format(out, "There are from 1 to %zu cases, and then the input ends. ",
                    pack->most_cases);
    text_add(out, problem_counts_cases(problem) ? "Each case has:\n" : "The input has:\n");
    text_add(out, "\\begin{itemize}\n");
    for (size_t i = 0; i < (layout ? layout->line_count : 1); i++) {
        const LayoutLine *line = layout ? &layout->lines[i] : &(LayoutLine){0};
        text_add(out, line->repeats ? "\\item " : "\\item A line with ");
        if (line->repeats) {
            text_add_bytes(code, line->times.text.start, line->times.text.length);
            move_code(out, code);
            text_add(out, " lines, each with the next of ");
        }
        for (size_t j = 0; j < (layout ? line->item_count : game->parameter_count); j++) {
            text_add(out, j ? ", " : "");
            write_code(out, layout ? layout->names[line->items[j].name] : game->parameters[j].name);
            if (!layout && game->parameters[j].depth)
                text_add(out, " (each list as its length and then its items)");
            if (!layout || line->items[j].extent != EXTENT_COUNTED)
                continue;
            text_add(out, " (");
            text_add_bytes(code, line->items[j].length.text.start,
                           line->items[j].length.text.length);
            move_code(out, code);
            text_add(out, line->items[j].is_list ? " items)" : " characters)");
        }
        text_add(out, ".\n");
    }
    text_add(out, "\\end{itemize}\n");
}

static void describe_interval(const Game *game, const char *before, const Interval *interval,
                              Text *code, Text *out) {
    text_add(out, before);
    interval_write(code, game, interval);
    move_code(out, code);
}

static void describe_family(const Game *game, const Family *family, Text *code, Text *out) {
    static const char *const kinds[FAMILY_KIND_COUNT] = {
        [FAMILY_LIST] = " is a list of length ",
        [FAMILY_SORTED] = " is a list that never falls, of length ",
        [FAMILY_PERMUTATION] = " is a permutation of length ",
        [FAMILY_TEXT] = " is a string of length ",
        [FAMILY_GRID] = " is a grid of height ",
        [FAMILY_TREE] = " lists the edges of a tree",
        [FAMILY_DAG] = " lists the arcs of a simple graph, each from the smaller vertex",
        [FAMILY_GRAPH] = " lists the edges of a simple graph",
        [FAMILY_CONNECTED] = " lists the edges of a simple connected graph",
        [FAMILY_DIGRAPH] = " lists the arcs of a simple directed graph"};
    text_add(out, kinds[family->kind]);
    describe_interval(game,
                      family_has_edges(family) ? ". The vertices count from 1, and there are " : "",
                      &family->size, code, out);
    if (family->kind == FAMILY_GRID)
        describe_interval(game, " and width ", &family->width, code, out);
    if (!family->has_items)
        return;
    text_add(out, family_has_edges(family) ? ". Each edge has a label in " : ", with items in ");
    if (family->choices.kind == VALUE_NONE) {
        describe_interval(game, "", &family->items, code, out);
        return;
    }
    for (size_t i = 0; i < family->choices.count; i++) {
        text_add(out, i ? ", " : "");
        value_write(code, &family->choices.items[i]);
        move_code(out, code);
    }
}

static void describe_parameter(const Ranges *ranges, size_t parameter, Text *code, Text *out) {
    const Parameter *declared = &ranges->game->parameters[parameter];
    const Axis *first = find_axis(ranges, parameter), *end = ranges->axes + ranges->axis_count;
    text_add(out, "\\item ");
    write_code(out, declared->name);
    if (declared->meaning) {
        text_add(out, " (");
        escape_tex(out, declared->meaning);
        text_add_char(out, ')');
    }
    if (!first) {
        text_add(out, " is always ");
        value_write(code, &ranges->values[parameter]);
        move_code(out, code);
    } else if (first->family) {
        describe_family(ranges->game, first->family, code, out);
    }
    for (const Axis *axis = first; axis && axis < end && axis->owner == parameter && !axis->family;
         axis++) {
        text_add(out, axis != first     ? ", "
                      : declared->depth ? " has one item in each of "
                                        : " is in ");
        write_intervals(ranges->game, axis, code);
        move_code(out, code);
    }
    text_add(out, ".\n");
}

static void describe_ranges(const Pack *pack, Text *code, Text *out) {
    const Question *question = pack->question;
    text_add(
        out,
        "\nThe limits are these, where \\texttt{a..b} includes both ends:\n\\begin{itemize}\n");
    for (size_t i = 0; i < question->game->parameter_count; i++)
        describe_parameter(&question->ranges, i, code, out);
    if (pack->selection.where) {
        text_add(out, "\\item In every case, ");
        write_code(out, option_text(&question->options, &option_where));
        text_add(out, ".\n");
    }
    text_add(out, "\\end{itemize}\n");
}

static void describe_answer(const Pack *pack, Text *out) {
    static const char *const conditions[] = {" if the first player wins",
                                             " if the second player wins", " if neither wins"};
    const Question *question = pack->question;
    const char *given = option_text(&question->options, &option_answer);
    bool has_draws = false;
    for (size_t i = 0; i < pack->cases.count; i++)
        has_draws |= pack->cases.at[i]->winner == WINNER_DRAW;
    text_add(out, "Both players play their best. For each case, print ");
    if (question->problem.answer) {
        text_add(out, "the value of ");
        write_code(out, given ? given : question->game->answer);
    }
    Winner last = has_draws ? WINNER_DRAW : WINNER_SECOND;
    for (Winner winner = WINNER_FIRST; !question->problem.answer && winner <= last; winner++) {
        const char *player = winner_player(question->game, winner);
        text_add(out, winner == last ? ", and " : winner ? ", " : "");
        write_code(out, player ? player : winner_name(winner));
        text_add(out, conditions[winner]);
    }
    text_add(out, ".\nCapitals and small letters count alike.\n");
}

static zm_status describe_output(Pack *pack, Text *form, Text *out) {
    if (pack->kind != KIND_INTERACTOR)
        describe_answer(pack, out);
    if (pack->kind == KIND_PLAIN)
        return ZM_OK;
    CLEANUP(match_release) Match *match = NULL;
    const Case *largest = pack->in_tests.at[pack->in_tests.count - 1];
    TRY(question_match(pack->question, largest->values.items, "pack", &match));
    escape_tex(form, match->move_form);
    text_add(out, out->length ? "\n" : "");
    template_fill(out, pack->kind == KIND_CHECKER ? "winning_move.tex" : "interaction.tex",
                  (Blank[]){{"FORM", text_string(form)}, {0}});
    return text_status(form);
}

/* The game's description does not tell of the options that change it. */
static void describe_game(const Question *question, Text *out) {
    const char *rules = question->game->rules;
    escape_tex(out, rules && *rules ? rules : "Describe the game here.");
    text_add_char(out, '\n');
    for (size_t i = 0; i < question->options.count; i++) {
        const GivenOption *given = &question->options.given[i];
        if (!given->option->caption)
            continue;
        text_add(out, "\nThe rules have this change: ");
        escape_tex(out, given->option->caption);
        escape_tex(out, given->text);
        text_add(out, ".\n");
    }
}

zm_status statement_write(Pack *pack, Statement *out) {
    CLEANUP(text_free) Text code = text_new(pack->context);
    *out = (Statement){code, code, code, code};
    write_title(pack->question->game, &out->title);
    describe_game(pack->question, &out->legend);
    describe_layout(pack, &code, &out->input);
    if (pack->question->game->parameter_count)
        describe_ranges(pack, &code, &out->input);
    TRY(describe_output(pack, &code, &out->output));
    bool failed =
        out->title.failed || out->legend.failed || out->input.failed || out->output.failed;
    return failed ? ZM_LIMIT : ZM_OK;
}

void statement_free(Statement *statement) {
    text_free(&statement->title);
    text_free(&statement->legend);
    text_free(&statement->input);
    text_free(&statement->output);
}
