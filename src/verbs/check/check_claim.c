/* check --claim */
#include "base/escape.h"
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

static void refute_truth(Check *check, const Value *values, Wide size, bool said) {
    const Game *game = check->selection.question->game;
    check_fail(check, values, size);
    text_format(&check->said, "It is %s there, which says that %s %s.\n", said ? "true" : "false",
                side_text(game, WINNER_FIRST, false).text, said ? "wins" : "does not win");
}

static zm_status examine_truth(void *user, const Value *values, const Answer *answer, Wide size) {
    Claim *claim = user;
    bool said;
    TRY(expr_truth(claim->expr, cells_of(claim, values, answer), &said));
    if (said != (answer->winner == WINNER_FIRST))
        refute_truth(claim->check, values, size, said);
    return ZM_OK;
}

static void refute_value(Check *check, const Value *values, Wide size, const Value *said) {
    check_fail(check, values, size);
    text_format(&check->said, "It gives %s = %s", field_name(check->selection.field),
                said->kind == VALUE_NONE ? "nil" : "");
    if (said->kind == VALUE_INTEGER)
        text_add_number(&check->said, said->number);
    else if (said->kind != VALUE_NONE)
        text_add(&check->said, excerpt(said->text, strlen(said->text)).text);
    text_add(&check->said, " there.\n");
}

static zm_status examine_number(void *user, const Value *values, const Answer *answer, Wide size) {
    Claim *claim = user;
    Field field = claim->check->selection.field;
    const Value *cells = cells_of(claim, values, answer);
    Value said;
    TRY(expr_value(claim->expr, cells, &said));
    if (said.kind == VALUE_TRUTH || said.kind == VALUE_TEXT)
        return expr_refuse(claim->expr, cells, &said,
                           "but with --field a claim gives the field's value: a number, or nil "
                           "where it has none");
    if (answer_has(answer, field)
            ? said.kind != VALUE_INTEGER || said.number != answer_integer(answer, field)
            : said.kind != VALUE_NONE)
        refute_value(claim->check, values, size, &said);
    return ZM_OK;
}

/* For --field winner and --field name. */
static zm_status examine_word(void *user, const Value *values, const Answer *answer, Wide size) {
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
        refute_value(claim->check, values, size, &said);
    return ZM_OK;
}

zm_status check_claim(Check *check) {
    Selection *selection = &check->selection;
    const Options *options = &selection->question->options;
    Claim claim = {.check = check};
    Examiner examiner = {.examine = !option_given(options, &option_field) ? examine_truth
                                    : selection->field <= FIELD_NAME      ? examine_word
                                                                          : examine_number,
                         .user = &claim};
    zm_status status = row_compile(&selection->row, "--claim", option_text(options, &option_claim),
                                   &claim.expr, &claim.named);
    selection->wanted |= claim.named;
    if (status == ZM_OK)
        status = check_walk(check, &examiner);
    expr_free(claim.expr);
    return status;
}
