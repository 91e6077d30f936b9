#include "question/problem.h"

#include "base/memory.h"
#include "positions/cases.h"
#include "question/selection.h"

#include <stdio.h>
#include <strings.h>

/* The option's text, or else the game's. */
static const char *declared(const Question *question, const Option *option, const char *of_game,
                            char place[PATH_SIZE]) {
    const char *text = option_text(&question->options, option);
    if (text)
        snprintf(place, PATH_SIZE, "--%s", option->name);
    else
        snprintf(place, PATH_SIZE, "%s: the problem's %s", question->game->name, option->name);
    return text ? text : of_game;
}

static zm_status check_fit(const Question *question, const Layout *layout) {
    const Ranges *ranges = &question->ranges;
    uint64_t needed = ~ranges->bound;
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++) {
        Span span = ranges->spans[axis->parameter];
        bool is_fixed = axis->family
                            ? axis->most_values <= 1
                            : span.low == span.high || (axis->interval_count == 1 &&
                                                        interval_is_one_value(axis->intervals));
        needed |= (uint64_t)!is_fixed << axis->owner;
    }
    for (size_t i = 0; i < layout->game->parameter_count; i++)
        if ((needed & ~layout->stated) >> i & 1)
            return fail_in_layout(question->context, layout,
                                  "it leaves out %s: add that, or give it one value on the command "
                                  "line",
                                  layout->names[i]);
    return ZM_OK;
}

static zm_status read_layout(Question *question, Problem *problem) {
    Game *game = question->game;
    const char *text = declared(question, &option_layout, game->layout, problem->places[0]);
    if (!text)
        return ZM_OK;
    if (game_has_two_forms(game) && !question->assignment_count &&
        layout_mentions(text, game->other_form.parameters[game->common_count].name))
        game_take_form(game, game->other_form);
    if (!(problem->layout = memory_new(question->context, 1, sizeof(Layout))))
        return ZM_LIMIT;
    TRY(layout_parse(problem->layout, game, problem->places[0], text));
    return check_fit(question, problem->layout);
}

/* Fields that are asked for by name take the place of the game's own answer. */
static zm_status read_answer(Question *question, Problem *problem) {
    const Game *game = question->game;
    OptionList fields = OPTIONS(&option_field, &option_fields);
    TRY(option_excludes(question->context, &question->options, &option_answer, fields));
    const char *text = declared(question, &option_answer, game->answer, problem->places[1]);
    if (!text || option_first_given(&question->options, fields))
        return ZM_OK;
    if (!(problem->row = memory_new(question->context, 1, sizeof(Row))))
        return ZM_LIMIT;
    row_begin(problem->row, game, game->offered);
    TRY(question_compile(question, problem->row, problem->places[1], text, &problem->answer,
                         &problem->wanted));
    if (problem->wanted & VALUE_FIELDS)
        expr_allow_fractions(problem->answer);
    return ZM_OK;
}

zm_status question_problem(Question *question) {
    Problem *problem = &question->problem;
    problem->game = question->game;
    problem->wanted = FIELD_BIT(FIELD_WINNER);
    TRY(read_layout(question, problem));
    return read_answer(question, problem);
}

void problem_free(Context *context, Problem *problem) {
    memory_free(context, problem->layout);
    memory_free(context, problem->row);
}

void problem_write_count(const Problem *problem, Wide count, Text *out) {
    if (problem_counts_cases(problem))
        text_format(out, "%s\n", wide_text(count).text);
}

zm_status problem_write_case(const Problem *problem, const Value *values, Text *out) {
    if (problem->layout)
        return layout_write(problem->layout, values, out);
    case_write(out, problem->game, values);
    text_add_char(out, '\n');
    return text_status(out);
}

zm_status problem_write_answer(const Problem *problem, const Value *values, const Answer *answer,
                               Text *out) {
    const char *player = winner_player(problem->game, answer->winner);
    Value said = value_text(player ? player : winner_name(answer->winner));
    if (problem->answer) {
        row_fill(problem->row, values, answer);
        TRY(expr_value(problem->answer, problem->row->cells, &said));
        if (said.kind == VALUE_NONE ||
            (said.kind == VALUE_TEXT && !slice_trim(slice_of(said.text)).length))
            return expr_refuse(problem->answer, problem->row->cells, &said,
                               "but a solution has to print something: say what, as in  name or "
                               "\"Draw\"");
    }
    if (said.kind == VALUE_TEXT)
        escape_terminal(out, said.text, true);
    else
        value_write(out, &said);
    return text_status(out);
}

bool answer_take_word(Slice *rest, Slice word) {
    Slice due = *rest = slice_skip_blanks(*rest);
    while (rest->length && !slice_opens(*rest, " \t\n"))
        *rest = slice_from(*rest, 1);
    due.length -= rest->length;
    *rest = slice_skip_blanks(*rest);
    return due.length == word.length && !strncasecmp(due.start, word.start, word.length);
}
