#include "question/question.h"

#include "base/escape.h"
#include "games/catalogue.h"
#include "question/bind.h"
#include "question/suggest.h"

static zm_status refuse_options(Question *question) {
    static const struct {
        OptionId option;
        GameOption taken;
    } limited[] = {{OPTION_MISERE, TAKES_MISERE},        {OPTION_AUDIT, TAKES_AUDIT},
                   {OPTION_VARIANT, TAKES_VARIANT},      {OPTION_INPUT, TAKES_INPUT},
                   {OPTION_DIRECTED, TAKES_INPUT},       {OPTION_UNDIRECTED, TAKES_INPUT},
                   {OPTION_MOVE_LIMIT, TAKES_MOVE_LIMIT}};
    const Game *game = question->game;
    for (size_t i = 0; i < COUNT_OF(limited); i++)
        if (option_given(&question->options, limited[i].option) &&
            !(game->takes & limited[i].taken))
            return fail_input(question->context, "--%s does not apply to %s: drop it",
                              option_table[limited[i].option].name, game->name);
    if (question->request.checkpoint && !(game->takes & TAKES_CHECKPOINT))
        context_note(question->context, "warning: %s saves no checkpoints, so %s is not used",
                     game->name, question->request.checkpoint);
    return ZM_OK;
}

static zm_status refuse_extra_word(const Question *question) {
    const char *word = question->operands[1];
    Text example = text_new(question->context);
    command_add_example(&example, question->game);
    zm_status status = text_status(&example);
    if (status == ZM_OK)
        status = fail_input(question->context,
                            "'%s' is one word too many: write parameters as%s, with no blanks "
                            "around the =, and put an expression in quotes",
                            excerpt(word, strlen(word)).text,
                            example.length ? example.bytes : " NAME=VALUE");
    text_free(&example);
    return status;
}

/* With the verb's first example, less its remark. */
static zm_status refuse_no_game(const Question *question) {
    const char *example = question->verb->examples;
    int length = (int)strcspn(example, "#\n");
    while (example[length - 1] == ' ')
        length--;
    return fail_input(question->context, "%s needs a game, as in  %.*s  (zermelo games lists them)",
                      question->verb->name, length, example);
}

zm_status question_game(Question *question) {
    if (question->game)
        return ZM_OK;
    if (!question->operand_count)
        return refuse_no_game(question);
    Game *game;
    TRY(game_open(question->context, &question->request, &game));
    question->game = game;
    if (question->operand_count > 1)
        return refuse_extra_word(question);
    return refuse_options(question);
}

zm_status question_some_values(Question *question) {
    TRY(question_game(question));
    TRY(bind_assignments(question));
    TRY(ranges_measure(&question->ranges));
    return bind_require_single(question);
}

zm_status question_position(Question *question) {
    TRY(question_some_values(question));
    return bind_require_all(question);
}

zm_status question_ranges(Question *question) {
    TRY(question_game(question));
    bind_warn_of_grouping(question);
    TRY(bind_assignments(question));
    TRY(bind_require_all(question));
    TRY(ranges_measure(&question->ranges));
    return split_ranges(question);
}

void question_allow_endless_play(Question *question) {
    if (question->request.move_limit < 0)
        question->request.move_limit = NO_MOVE_LIMIT;
}

Format question_format(const Question *question) {
    const Options *options = &question->options;
    return option_given(options, OPTION_JSON)
               ? FORMAT_JSONL
               : (Format)option_number(options, OPTION_FORMAT, FORMAT_TEXT);
}

zm_status question_prepare(Question *question, FieldSet wanted) {
    Game *game = question->game;
    Scope scope = ranges_scope(&question->ranges, wanted);
    return game->ops->prepare && scope.positions > 0 ? game->ops->prepare(game, &scope) : ZM_OK;
}

zm_status question_finish(Question *question) {
    Game *game = question->game;
    if (question->finished || !game || !game->ops->finish)
        return ZM_OK;
    question->finished = true;
    return game->ops->finish(game);
}

zm_status question_figures(Question *question, Figures *out) {
    Game *game = question->game;
    out->count = 0;
    if (!option_given(&question->options, OPTION_STATS) || !game->ops->figures)
        return ZM_OK;
    return game->ops->figures(game, out);
}

zm_status note_figures(Context *context, const Figures *figures) {
    Text value = text_new(context);
    for (size_t i = 0; i < figures->count && !value.failed; i++) {
        text_cut(&value, 0);
        value_write(&value, &figures->values[i]);
        if (!value.failed)
            context_note(context, "%s: %s", figures->names[i], value.length ? value.bytes : "none");
    }
    zm_status status = text_status(&value);
    text_free(&value);
    return status;
}

zm_status question_note_figures(Question *question) {
    Figures figures;
    TRY(question_figures(question, &figures));
    return note_figures(question->context, &figures);
}
