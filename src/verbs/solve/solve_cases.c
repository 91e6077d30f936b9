/* solve --cases: a judge's input, and an answer for each case. */
#include "base/escape.h"
#include "base/memory.h"
#include "positions/cases.h"
#include "question/line.h"
#include "verbs/solve/solve.h"

/* Answers are held back until all input has been checked, unless they pass this size. */
enum { MOST_HELD_BYTES = 32 << 20, CASES_PER_POLL = 256 };

typedef struct CaseSolver {
    Question *question;
    CaseReader cases;
    Row row;
    FieldSet wanted;
    bool by_fields, lists_moves; /* --fields and --moves */
    Value moves;                 /* the latest case's */
    Text words[WINNER_DRAW +
               1]; /* what a solution prints for each winner, in the latest such case */
} CaseSolver;

static void print_for_people(const CaseSolver *solver, Winner winner, Text *out) {
    const Row *row = &solver->row;
    if (solver->by_fields) {
        for (size_t first = row->game->parameter_count, i = first; i < row->count; i++) {
            text_add(out, i > first ? " " : "");
            text_add(out, row->cells[i].kind == VALUE_NONE ? "-" : "");
            value_write(out, &row->cells[i]);
        }
    } else {
        text_add_bytes(out, solver->words[winner].bytes, solver->words[winner].length);
    }
    text_add_char(out, '\n');
    for (size_t i = 0; solver->lists_moves && i < solver->moves.count; i++) {
        value_write(out, &solver->moves.items[i]);
        text_add_char(out, '\n');
    }
}

static zm_status give_answer(CaseSolver *solver, const Answer *answer, bool last) {
    Output *output = &solver->question->output;
    Row *row = &solver->row;
    bool for_people = output_is_for_people(output);
    if (!for_people || solver->by_fields || output->wants_rows || last)
        row_fill(row, solver->cases.values, answer);
    size_t filled = row->count;
    if (for_people) {
        print_for_people(solver, answer->winner, &output->text);
    } else {
        row_add(row, "method", value_text(method_name(answer->method)));
        if (solver->question->problem.answer)
            row_add(row, "answer", value_text(solver->words[answer->winner].bytes));
        if (solver->lists_moves)
            row_add(row, "moves", solver->moves);
        columns_row(&(Columns){output->format, row->count, row->names, NULL, NULL}, row->cells,
                    &output->text);
    }
    size_t count = row->count;
    row->count = filled;
    TRY(output_show(output, row->names, row->cells, count));
    return last ? output_keep(output, row->names, row->cells, count) : ZM_OK;
}

static zm_status find_moves(CaseSolver *solver, const Answer *answer) {
    Question *question = solver->question;
    int64_t most =
        answer->winner == WINNER_FIRST ? option_number(&question->options, &option_moves, 0) : 0;
    value_free(question->context, &solver->moves);
    CLEANUP(match_release) Match *match = NULL;
    TRY(question_match(question, solver->cases.values, "--moves", &match));
    return list_winning_moves(question->context, match, (uint64_t)most, &solver->moves);
}

static zm_status find_words(CaseSolver *solver, const Answer *answer) {
    Text *words = &solver->words[answer->winner];
    text_cut(words, 0);
    return problem_write_answer(&solver->question->problem, solver->cases.values, answer, words);
}

static zm_status answer_case(CaseSolver *solver, int64_t done, int64_t count) {
    CaseReader *cases = &solver->cases;
    Game *game = solver->question->game;
    TRY(cases_read_next(cases, done, count));
    Answer answer;
    zm_status status = game->ops->solve(game, cases->values, solver->wanted, &answer);
    if (status == ZM_OK && solver->question->problem.answer)
        status = find_words(solver, &answer);
    if (status == ZM_OK && solver->lists_moves)
        status = find_moves(solver, &answer);
    if (status == ZM_OK)
        return give_answer(solver, &answer, done + 1 == count);
    cases_locate(cases, cases->case_line);
    return status;
}

static zm_status answer_cases(CaseSolver *solver) {
    CaseReader *cases = &solver->cases;
    Output *output = &solver->question->output;
    int64_t count;
    TRY(cases_read_count(cases, &count));
    for (int64_t done = 0; done < count; done++) {
        TRY(answer_case(solver, done, count));
        if (done % CASES_PER_POLL)
            continue;
        TRY(context_progress(cases->context, "cases", (double)done, (double)count));
        if (output->text.length > MOST_HELD_BYTES ||
            output->text.length > memory_available(cases->context) / 4 || output->text.failed)
            TRY(output_flush(output));
    }
    return cases_read_end(cases, count);
}

static zm_status choose_fields(CaseSolver *solver) {
    const Question *question = solver->question;
    const Game *game = question->game;
    bool for_people = output_is_for_people(&question->output);
    FieldSet shown = for_people ? FIELD_BIT(FIELD_WINNER) | FIELD_BIT(FIELD_NAME) : game->usual;
    for (Winner winner = WINNER_FIRST; for_people && winner <= WINNER_DRAW; winner++) {
        const char *player = winner_player(game, winner);
        escape_terminal(&solver->words[winner], player ? player : winner_name(winner), false);
        TRY(text_status(&solver->words[winner]));
    }
    return row_choose(&solver->row, game, option_text(&question->options, &option_fields),
                      shown & game->offered, &solver->wanted);
}

static void solver_free(CaseSolver *solver) {
    value_free(solver->question->context, &solver->moves);
    cases_close(&solver->cases);
    for (Winner winner = WINNER_FIRST; winner <= WINNER_DRAW; winner++)
        text_free(&solver->words[winner]);
}

zm_status solve_cases(Question *question) {
    TRY(question_test_values(question));
    Reader *reader;
    TRY(reader_open(question->context, NULL, &reader));
    Text empty = text_new(question->context);
    CLEANUP(solver_free)
    CaseSolver solver = {.question = question,
                         .cases = cases_begin(&question->ranges, question->problem.layout, reader),
                         .by_fields = option_given(&question->options, &option_fields),
                         .lists_moves = option_given(&question->options, &option_moves),
                         .words = {empty, empty, empty}};
    TRY(choose_fields(&solver));
    solver.wanted |= question->problem.wanted;
    zm_status status = answer_cases(&solver);
    if (status == ZM_BAD_INPUT)
        text_cut(&question->output.text, 0);
    return status == ZM_OK ? question_note_figures(question) : status;
}
