#include "base/memory.h"
#include "positions/cases.h"
#include "question/line.h"
#include "verbs/solve/solve.h"

#include <inttypes.h>

/* Answers wait until the input is known to be sound, unless they pass this size. */
enum { MOST_HELD_BYTES = 32 << 20, CASES_PER_POLL = 256 };

typedef struct Judgement {
    Question *question;
    CaseReader cases;
    Row row;
    FieldSet wanted;
    bool for_people, by_fields;
    Value moves;                 /* the latest case's, if --moves asks for them */
    Text words[WINNER_DRAW + 1]; /* the line for each winner */
} Judgement;

static zm_status print_answer(Judgement *judgement, const Answer *answer, bool last) {
    Output *output = &judgement->question->output;
    Row *row = &judgement->row;
    if (!judgement->for_people || judgement->by_fields || output->wants_rows || last)
        row_fill(row, judgement->cases.values, answer);
    size_t first = row->game->parameter_count;
    size_t count = row->count;
    if (!judgement->for_people) {
        row->names[count] = "method";
        row->cells[count++] = value_text(method_name(answer->method));
        row->names[count] = "moves";
        row->cells[count] = judgement->moves;
        count += judgement->moves.kind == VALUE_LIST;
        columns_row(&(Columns){output->format, count, row->names, NULL}, row->cells, &output->text);
    } else if (judgement->by_fields) {
        for (size_t i = first; i < row->count; i++) {
            text_add(&output->text, i > first ? " " : "");
            text_add(&output->text, row->cells[i].kind == VALUE_NONE ? "-" : "");
            value_write(&output->text, &row->cells[i]);
        }
        text_add_char(&output->text, '\n');
    } else {
        const Text *word = &judgement->words[answer->winner];
        text_add_bytes(&output->text, word->bytes, word->length);
    }
    if (judgement->for_people && judgement->moves.kind == VALUE_LIST)
        for (size_t i = 0; i < judgement->moves.count; i++) {
            value_write(&output->text, &judgement->moves.items[i]);
            text_add_char(&output->text, '\n');
        }
    TRY(output_show(output, row->names, row->cells, count));
    return last ? output_keep(output, row->names, row->cells, count) : ZM_OK;
}

static zm_status find_moves(Judgement *judgement, const Answer *answer) {
    Question *question = judgement->question;
    int64_t most =
        answer->winner == WINNER_FIRST ? option_number(&question->options, &option_moves, 0) : 0;
    value_free(question->context, &judgement->moves);
    Match *match;
    TRY(question_match(question, judgement->cases.values, "--moves", &match));
    zm_status status =
        list_winning_moves(question->context, match, (uint64_t)most, &judgement->moves);
    match->ops->close(match);
    return status;
}

static zm_status answer_case(Judgement *judgement, int64_t done, int64_t count) {
    CaseReader *cases = &judgement->cases;
    Game *game = judgement->question->game;
    Context *context = cases->context;
    bool ended;
    TRY(cases_read(cases, &ended));
    if (ended)
        return fail_input(context,
                          "%s, line %" PRIu64 ": the input ends here, after %" PRId64
                          " of its %" PRId64 " cases: add the rest, or lower t",
                          reader_name(cases->reader), reader_line_number(cases->reader), done,
                          count);
    Answer answer;
    zm_status status = game->ops->solve(game, cases->values, judgement->wanted, &answer);
    if (status == ZM_OK && option_given(&judgement->question->options, &option_moves))
        status = find_moves(judgement, &answer);
    if (status == ZM_OK)
        return print_answer(judgement, &answer, done + 1 == count);
    context_amend(context, "%s, line %" PRIu64 ": %s", reader_name(cases->reader), cases->case_line,
                  context->error.message);
    return status;
}

static zm_status answer_cases(Judgement *judgement) {
    CaseReader *cases = &judgement->cases;
    Output *output = &judgement->question->output;
    int64_t count;
    TRY(cases_read_count(cases, &count));
    for (int64_t done = 0; done < count; done++) {
        TRY(answer_case(judgement, done, count));
        if (done % CASES_PER_POLL)
            continue;
        TRY(context_progress(cases->context, "cases", (double)done, (double)count));
        if (output->text.length > MOST_HELD_BYTES ||
            output->text.length > memory_available(cases->context) / 4 || output->text.failed)
            TRY(output_flush(output));
    }
    char *extra;
    TRY(cases_word(cases, &extra));
    if (!extra)
        return ZM_OK;
    return fail_input(cases->context,
                      "%s, line %" PRIu64 ": there are too many numbers: t is %" PRId64
                      ", and its cases are over (correct t, or this line)",
                      reader_name(cases->reader), reader_line_number(cases->reader), count);
}

static zm_status begin(Judgement *judgement) {
    Question *question = judgement->question;
    const Game *game = question->game;
    const char *fields = option_text(&question->options, &option_fields);
    FieldSet shown =
        judgement->for_people ? FIELD_BIT(FIELD_WINNER) | FIELD_BIT(FIELD_NAME) : game->usual;
    judgement->by_fields = fields != NULL;
    TRY(row_choose(&judgement->row, game, fields, shown & game->offered, &judgement->wanted));
    for (Winner winner = WINNER_FIRST; winner <= WINNER_DRAW; winner++) {
        Value word = field_value(game, &(Answer){.winner = winner}, FIELD_NAME);
        word = word.kind == VALUE_NONE ? value_text(winner_name(winner)) : word;
        judgement->words[winner] = text_new(question->context);
        value_write(&judgement->words[winner], &word);
        text_add_char(&judgement->words[winner], '\n');
        TRY(text_status(&judgement->words[winner]));
    }
    return reader_open(question->context, NULL, &judgement->cases.reader);
}

zm_status solve_cases(Question *question) {
    TRY(question_some_values(question));
    const Game *game = question->game;
    if ((size_t)__builtin_popcountll(question->ranges.bound) == game->parameter_count)
        return fail_input(question->context,
                          "--cases reads the parameters from standard input, and none is left to "
                          "read: drop them from the command line, or drop --cases");
    Judgement judgement = {
        .question = question,
        .cases = {.context = question->context, .game = game, .omitted = question->ranges.bound},
        .for_people = output_is_for_people(&question->output)};
    memcpy(judgement.cases.values, question->ranges.values, sizeof question->ranges.values);
    zm_status status = begin(&judgement);
    if (status == ZM_OK)
        status = answer_cases(&judgement);
    if (status == ZM_BAD_INPUT)
        text_cut(&question->output.text, 0);
    value_free(question->context, &judgement.moves);
    cases_free(&judgement.cases);
    reader_close(judgement.cases.reader);
    for (Winner winner = WINNER_FIRST; winner <= WINNER_DRAW; winner++)
        text_free(&judgement.words[winner]);
    TRY(status);
    return question_note_figures(question);
}
