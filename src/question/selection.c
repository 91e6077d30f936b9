#include "question/selection.h"

#include "base/number.h"
#include "games/catalogue.h"
#include "question/suggest.h"

/* A misspelt winner would otherwise quietly match no row. */
static zm_status restrict_winner(const Row *row, size_t cell, const Expr *expr) {
    const char *const *players = row->game->players;
    const char *const sides[] = {winner_name(WINNER_FIRST), winner_name(WINNER_SECOND),
                                 winner_name(WINNER_DRAW)};
    if (row->fields[cell] == FIELD_NAME && players[0] && players[1])
        return expr_restrict(expr, cell, players, 2);
    return row->fields[cell] == FIELD_WINNER ? expr_restrict(expr, cell, sides, COUNT_OF(sides))
                                             : ZM_OK;
}

zm_status selection_compile(Selection *selection, const char *option, Expr **out, FieldSet *named) {
    Question *question = selection->question;
    const Row *row = &selection->row;
    const GivenOption *given = option_named(&question->options, option + strlen("--"));
    *out = NULL;
    if (!given)
        return ZM_OK;
    assert(question->expression_count < MAX_EXPRESSIONS);
    TRY(expr_compile(question->context, option, given->text, row->names, row->count, out));
    question->expressions[question->expression_count++] = *out;
    for (size_t i = 0; i < row->game->parameter_count; i++)
        selection->parameters_named |= (uint64_t)expr_uses(*out, i) << i;
    for (size_t i = row->game->parameter_count; i < row->count; i++) {
        *named |= expr_uses(*out, i) ? FIELD_BIT(row->fields[i]) : 0;
        TRY(restrict_winner(row, i, *out));
    }
    selection->wanted |= *named;
    return ZM_OK;
}

zm_status selection_begin(Selection *selection, Question *question) {
    selection->question = question;
    TRY(question_ranges(question));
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

static void write_grown(Text *out, const Assignment *assignment, int64_t growth) {
    const char *value = assignment->text;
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
            !__builtin_mul_overflow(end, growth, &end)) {
            text_add_number(&grown, end);
            value += length;
        }
    }
    text_add(&grown, value);
    suggest_assignment(out, assignment->name, text_string(&grown));
    out->failed |= grown.failed;
}

static bool chooses_positions(const Option *option) {
    return option == &option_where || (option_is_of_games(option) && option != &option_audit);
}

void suggest_selection(Text *out, const Question *question, int64_t growth) {
    suggest_game(out, question);
    for (size_t i = 0; i < question->assignment_count; i++)
        write_grown(out, &question->assignments[i], growth);
    suggest_options(out, &question->options, chooses_positions);
}

zm_status refuse_no_positions(Context *context) {
    return fail_input(context, "--where is true nowhere in the ranges: loosen it, or widen them");
}
