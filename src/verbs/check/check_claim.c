/* check --claim */
#include "base/escape.h"
#include "games/value_fields.h"
#include "verbs/check/check.h"

typedef struct Claim {
    Check *check;
    Expr *expr;
    FieldSet named;
} Claim;

static const Value *cells_of(Claim *claim, const Value *values, const Answer *answer) {
    if (!claim->named)
        return values;
    row_fill(&claim->check->selection.row, values, answer);
    return claim->check->selection.row.cells;
}

static zm_status refute(Check *check, const Value *values, Wide size, const Value *said) {
    const Question *question = check->selection.question;
    TRY(check_fail(check, values, size));
    if (!output_is_for_people(&question->output))
        return ZM_OK;
    if (said->kind == VALUE_TRUTH)
        text_format(&check->said, "It is %s there, which says that %s %s.\n",
                    said->number ? "true" : "false",
                    side_text(question->game, WINNER_FIRST, false).text,
                    said->number ? "wins" : "does not win");
    else
        text_format(&check->said, "It gives %s = %s there.\n", field_name(check->selection.field),
                    said->kind == VALUE_NONE      ? "nil"
                    : said->kind == VALUE_INTEGER ? wide_text(said->number).text
                                                  : excerpt(said->text, strlen(said->text)).text);
    return ZM_OK;
}

static zm_status examine_truth(void *user, const Value *values, const Answer *answer, Wide size) {
    Claim *claim = user;
    bool said;
    TRY(expr_truth(claim->expr, cells_of(claim, values, answer), &said));
    if (said != (answer->winner == WINNER_FIRST))
        return refute(claim->check, values, size, &(Value){.kind = VALUE_TRUTH, .number = said});
    return ZM_OK;
}

static zm_status examine_value(void *user, const Value *values, const Answer *answer, Wide size) {
    Claim *claim = user;
    const Value *cells = cells_of(claim, values, answer);
    Value said;
    TRY(expr_value(claim->expr, cells, &said));
    Field field = claim->check->selection.field;
    const Value *truth = &answer->value[field];
    if (answer_has(answer, field) && said.kind == VALUE_INTEGER && truth->kind == VALUE_INTEGER &&
        said.number == truth->number)
        return ZM_OK;
    if (said.kind == VALUE_TRUTH || (said.kind == VALUE_TEXT && field_is_integer(field)))
        return expr_refuse(claim->expr, cells, &said,
                           "but with --field a claim gives the field's value: a number, or nil "
                           "where it has none");
    bool agrees = said.kind == VALUE_NONE;
    if (answer_has(answer, field))
        TRY(field_agrees(claim->check->selection.question->context, "--claim", &said, truth,
                         &agrees));
    return agrees ? ZM_OK : refute(claim->check, values, size, &said);
}

/* For --field winner and --field name. */
static zm_status examine_winner(void *user, const Value *values, const Answer *answer, Wide size) {
    Claim *claim = user;
    const Selection *selection = &claim->check->selection;
    const Value *cells = cells_of(claim, values, answer);
    Value said;
    TRY(expr_value(claim->expr, cells, &said));
    if (said.kind == VALUE_TRUTH && selection->field == FIELD_WINNER)
        return examine_truth(user, values, answer, size);
    Winner winner = WINNER_DRAW;
    if (said.kind == VALUE_TEXT ? !winner_parse(selection->question->game, said.text, &winner)
                                : said.kind != VALUE_NONE || selection->field != FIELD_NAME)
        return expr_refuse(claim->expr, cells, &said,
                           "which names no winner: give 'first', 'second', 'draw' or a player's "
                           "name");
    if (winner != answer->winner)
        return refute(claim->check, values, size, &said);
    return ZM_OK;
}

zm_status check_claim(Check *check) {
    Selection *selection = &check->selection;
    const Options *options = &selection->question->options;
    Claim claim = {.check = check};
    Tester tester = {.examine = !option_given(options, &option_field) ? examine_truth
                                : field_is_winner(selection->field)   ? examine_winner
                                                                      : examine_value,
                     .user = &claim};
    TRY(selection_compile(selection, "--claim", &claim.expr, &claim.named));
    if (!field_is_winner(selection->field) && !field_is_integer(selection->field))
        expr_allow_fractions(claim.expr);
    return check_walk(check, &tester);
}
