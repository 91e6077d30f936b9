#include "question/selection.h"

#include "base/number.h"
#include "games/catalogue.h"
#include "question/suggest.h"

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
    TRY(row_compile(&selection->row, "--where", option_text(&question->options, &option_where),
                    &selection->where, &selection->where_fields));
    selection->wanted = selection->where_fields | FIELD_BIT(selection->field);
    return ZM_OK;
}

void selection_free(Selection *selection) { expr_free(selection->where); }

static void write_grown(Text *out, const Assignment *assignment, int64_t growth) {
    const char *value = assignment->text;
    Text grown = text_new(out->context);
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
    text_free(&grown);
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
