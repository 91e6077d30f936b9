#include "question/selection.h"

#include "base/number.h"
#include "games/catalogue.h"
#include "positions/axis_read.h"
#include "question/suggest.h"

/* A misspelt winner would otherwise quietly match no row. */
static zm_status restrict_winner(const Row *row, size_t cell, const Expr *expr) {
    const char *const *players = row->game->players;
    const char *const sides[] = {winner_name(WINNER_FIRST), winner_name(WINNER_SECOND),
                                 winner_name(WINNER_DRAW)};
    const char *const outcomes[] = {"L", "R", "N", "P"};
    if (row->fields[cell] == FIELD_OUTCOME)
        return expr_restrict(expr, cell, outcomes, COUNT_OF(outcomes));
    if (row->fields[cell] == FIELD_NAME && players[0] && players[1])
        return expr_restrict(expr, cell, players, 2);
    return row->fields[cell] == FIELD_WINNER ? expr_restrict(expr, cell, sides, COUNT_OF(sides))
                                             : ZM_OK;
}

zm_status question_compile(Question *question, const Row *row, const char *place,
                           const char *source, Expr **out, FieldSet *named) {
    assert(question->expression_count < MAX_EXPRESSIONS);
    TRY(expr_compile(question->context, place, source, row->names, row->count, out));
    question->expressions[question->expression_count++] = *out;
    for (size_t i = row->game->parameter_count; i < row->count; i++) {
        *named |= expr_uses(*out, i) ? FIELD_BIT(row->fields[i]) : 0;
        TRY(restrict_winner(row, i, *out));
    }
    return ZM_OK;
}

zm_status selection_compile(Selection *selection, const char *option, Expr **out, FieldSet *named) {
    Question *question = selection->question;
    const GivenOption *given = option_named(&question->options, option + strlen("--"));
    *out = NULL;
    if (!given)
        return ZM_OK;
    TRY(question_compile(question, &selection->row, option, given->text, out, named));
    for (size_t i = 0; i < question->game->parameter_count; i++)
        selection->parameters_named |= (uint64_t)expr_uses(*out, i) << i;
    selection->wanted |= *named;
    return ZM_OK;
}

zm_status selection_begin(Selection *selection, Question *question) {
    selection->question = question;
    TRY(option_given(&question->options, &option_cases) ? question_test_values(question)
                                                        : question_ranges(question));
    const char *field = option_text(&question->options, &option_field);
    if (field)
        TRY(field_find(question->game, "--field", field, strlen(field), &selection->field));
    if (selection->field == FIELD_NIM && option_given(&question->options, &option_misere))
        return fail_input(question->context,
                          "misère play has no nim values: drop --field nim, or --misere");
    row_begin(&selection->row, question->game, question->game->offered);
    selection->wanted = FIELD_BIT(selection->field);
    return selection_compile(selection, "--where", &selection->where, &selection->where_fields);
}

/* One more item or vertex already multiplies a family's values. */
static void write_longer_family(Text *out, const Game *game, Family family) {
    CLEANUP(text_free) Text longer = text_new(out->context);
    Interval *grown = family.kind == FAMILY_GRID ? &family.width : &family.size;
    grown->high.constant += !interval_depends(grown);
    family_write(&longer, game, &family);
    suggest_assignment(out, family.parameter->name, text_string(&longer));
    out->failed |= longer.failed;
}

/* Beside a family, an integer grows by one as well, since it may be that family's size. */
static void write_grown(Text *out, const Ranges *ranges, const Assignment *assignment,
                        int64_t growth) {
    const char *value = assignment->text;
    size_t parameter;
    parameter_find(ranges->game, assignment->name, strlen(assignment->name), &parameter);
    for (const Axis *axis = ranges->axes; axis < ranges->axes + ranges->axis_count; axis++)
        if (axis->family && axis->owner == parameter && growth > 1) {
            write_longer_family(out, ranges->game, *axis->family);
            return;
        }
    bool adds_one = ranges_have_family(ranges);
    CLEANUP(text_free) Text grown = text_new(out->context);
    for (const char *dots;
         growth > 1 && *assignment->text != '@' && (dots = strstr(value, ".."));) {
        text_add_bytes(&grown, value, (size_t)(dots + 2 - value));
        value = dots + 2;
        int64_t end;
        size_t length = strlen(value);
        if (number_parse(value, length, &end) != NUMBER_OK)
            length = strcspn(value, ",; ]");
        if (number_parse(value, length, &end) == NUMBER_OK && end > 0 &&
            !(adds_one ? __builtin_add_overflow(end, 1, &end)
                       : __builtin_mul_overflow(end, growth, &end))) {
            text_add_number(&grown, end);
            value += length;
        }
    }
    text_add(&grown, value);
    suggest_assignment(out, assignment->name, text_string(&grown));
    out->failed |= grown.failed;
}

static bool chooses_positions(const Option *option) {
    return option == &option_where || option == &option_random || option == &option_seed ||
           (option_is_of_games(option) && option != &option_audit && !option->is_incidental);
}

void suggest_selection(Text *out, const Question *question, int64_t growth) {
    suggest_game(out, question);
    for (size_t i = 0; i < question->assignment_count; i++)
        write_grown(out, &question->ranges, &question->assignments[i], growth);
    suggest_options(out, &question->options, chooses_positions);
}

zm_status refuse_no_positions(const Question *question) {
    if (option_given(&question->options, &option_random))
        return fail_input(
            question->context,
            "--where is true at none of the random positions: raise --random, or loosen it");
    return fail_input(question->context,
                      "--where is true nowhere in the ranges: loosen it, or widen them");
}
