#include "verbs/check/program_run.h"

#include "base/escape.h"
#include "games/value_fields.h"
#include "io/contestant.h"

ProgramRun program_run_new(Context *context) {
    return (ProgramRun){.input = text_new(context), .account = text_new(context)};
}

void program_run_free(ProgramRun *run) {
    text_free(&run->input);
    text_free(&run->account);
}

static const Value *due_for(const Selection *selection, const TestCase *asked) {
    return &asked->position.values[selection->question->game->parameter_count];
}

static RunResult judge_number(const char *word, const Value *expected) {
    bool negative = *word == '-';
    const char *digits = word + (negative || *word == '+');
    if (expected->kind == VALUE_NONE && (!strcmp(word, "-") || !strcmp(word, "-1")))
        return RUN_RIGHT;
    if (digits[strspn(digits, "0123456789")] || (!*digits && !negative))
        return RUN_MALFORMED;
    if (expected->kind == VALUE_DIGITS)
        return strcmp(word, expected->text) ? RUN_WRONG : RUN_RIGHT;
    Wide number = 0;
    bool comparable = *digits && expected->kind == VALUE_INTEGER;
    for (; *digits && comparable; digits++)
        comparable = !__builtin_mul_overflow(number, 10, &number) &&
                     !__builtin_add_overflow(number, *digits - '0', &number);
    return comparable && (negative ? -number : number) == expected->number ? RUN_RIGHT : RUN_WRONG;
}

static RunResult judge_winner(const Selection *selection, const char *word, const TestCase *asked) {
    Winner winner;
    if (!winner_parse(selection->question->game, word, &winner))
        return RUN_MALFORMED;
    return winner == asked->winner ? RUN_RIGHT : RUN_WRONG;
}

static zm_status judge_word(const Selection *selection, const char *word, const TestCase *asked,
                            RunResult *out) {
    if (field_is_integer(selection->field) || field_is_winner(selection->field)) {
        *out = field_is_winner(selection->field) ? judge_winner(selection, word, asked)
                                                 : judge_number(word, due_for(selection, asked));
        return ZM_OK;
    }
    Value said = strcmp(word, "-") ? value_text(word) : value_none();
    bool agrees;
    zm_status status = field_agrees(selection->question->context, "--program", &said,
                                    due_for(selection, asked), &agrees);
    *out = status != ZM_OK ? RUN_MALFORMED : agrees ? RUN_RIGHT : RUN_WRONG;
    return status == ZM_BAD_INPUT ? ZM_OK : status;
}

static RunResult judge_end(ChildState state, bool answered_all) {
    if (state == CHILD_DONE && answered_all)
        return RUN_RIGHT;
    if (state == CHILD_DONE || state == CHILD_FLOODED)
        return RUN_MALFORMED;
    return state == CHILD_TIMED_OUT || state == CHILD_CLOSED ? RUN_TIMEOUT : RUN_CRASH;
}

static void write_words_due(const Selection *selection, Text *out) {
    const Game *game = selection->question->game;
    bool is_winner = field_is_winner(selection->field);
    text_add(out, ", which is not ");
    for (Winner side = WINNER_FIRST; is_winner && side <= WINNER_SECOND; side++)
        if (game->players[side])
            text_format(out, "%s, ", side_text(game, side, true).text);
    text_add(out, is_winner ? "first, second or draw (--answer states other words)"
                  : field_is_integer(selection->field) ? "an integer"
                                                       : "a value, such as 3/4 or {1|*}");
}

/* `word` is the one at fault, or NULL if the output ended. */
static void write_account(const Selection *selection, Child *child, const char *word,
                          const TestCase *cases, size_t answered, size_t count, ProgramRun *run) {
    static const char *const headings[] = {NULL, "Wrong answer", "Malformed output", "Crash",
                                           "Time-out"};
    Text *out = &run->account;
    ChildState state = child_state(child);
    text_format(out, "%s: it ", headings[run->result]);
    if (word) {
        text_format(out, "printed '%s'%s", excerpt(word, strlen(word)).text,
                    answered == count ? " after its last answer" : "");
        if (answered < count && run->result == RUN_MALFORMED)
            write_words_due(selection, out);
        else if (answered < count && selection->question->problem.answer)
            text_format(out, ", and the answer is '%s'",
                        slice_excerpt(slice_of(due_for(selection, &cases[answered])->text)).text);
    } else if (state == CHILD_DONE) {
        text_format(out, "exited after %zu of %zu answers", answered, count);
    } else {
        child_write_state(child, out);
        text_add(out, state == CHILD_TIMED_OUT ? " (--time-limit SECONDS gives it more)" : "");
    }
    text_add(out, ".\n");
    /* While it runs, what it has written so far would differ from one try to the next. */
    if (state != CHILD_RUNNING)
        child_write_errors(child, out);
}

/* Reads one case's answer, as far as it is right. `*word` is NULL if the output ends first. */
static zm_status judge_case(const Selection *selection, Child *child, const TestCase *asked,
                            const char **word, RunResult *result) {
    bool has_words = selection->question->problem.answer != NULL;
    Slice rest = slice_of(has_words ? due_for(selection, asked)->text : "");
    do {
        TRY(child_word(child, word));
        if (*word && has_words)
            *result = answer_take_word(&rest, slice_of(*word)) ? RUN_RIGHT : RUN_WRONG;
        else if (*word)
            TRY(judge_word(selection, *word, asked, result));
    } while (*word && *result == RUN_RIGHT && rest.length);
    return ZM_OK;
}

static zm_status judge_output(const Selection *selection, Child *child, const TestCase *cases,
                              size_t count, ProgramRun *run) {
    const char *word;
    size_t answered = 0;
    for (;; answered++) {
        run->result = RUN_MALFORMED;
        TRY(answered == count
                ? child_word(child, &word)
                : judge_case(selection, child, &cases[answered], &word, &run->result));
        if (!word)
            run->result = judge_end(child_state(child), answered == count);
        if (!word || run->result != RUN_RIGHT)
            break;
    }
    run->is_cut_short = !word && (run->result == RUN_CRASH || run->result == RUN_MALFORMED);
    run->failed_case = word && answered < count ? answered : count - 1;
    if (run->result != RUN_RIGHT && output_is_for_people(&selection->question->output))
        write_account(selection, child, word, cases, answered, count, run);
    return ZM_OK;
}

static zm_status refuse_command(Context *context, Child *child, const char *command) {
    CLEANUP(text_free) Text cause = text_new(context);
    child_write_state(child, &cause);
    text_add(&cause, ": write a program in this folder as ./NAME, or as python3 NAME.py\n");
    child_write_errors(child, &cause);
    TRY(text_status(&cause));
    return fail_input(context, "--program: '%s' %.*s", excerpt(command, strlen(command)).text,
                      (int)cause.length - 1, cause.bytes);
}

zm_status program_write_input(const Selection *selection, const TestCase *cases, size_t count,
                              ProgramRun *run) {
    const Problem *problem = &selection->question->problem;
    text_cut(&run->input, 0);
    problem_write_count(problem, (Wide)count, &run->input);
    for (size_t i = 0; i < count; i++)
        TRY(problem_write_case(problem, cases[i].position.values, &run->input));
    return ZM_OK;
}

zm_status program_run(const Selection *selection, const TestCase *cases, size_t count,
                      ProgramRun *run) {
    TRY(program_write_input(selection, cases, count, run));
    return program_run_input(selection, cases, count, run);
}

zm_status program_run_input(const Selection *selection, const TestCase *cases, size_t count,
                            ProgramRun *run) {
    const Question *question = selection->question;
    const char *command = option_text(&question->options, &option_program);
    assert(count);
    text_cut(&run->account, 0);

    Child *child;
    TRY(child_start(run->input.context, command,
                    option_seconds(&question->options, &option_time_limit, CONTESTANT_SECONDS),
                    &child));
    zm_status status = child_send(child, run->input.bytes, run->input.length);
    child_end_input(child);
    if (status == ZM_OK)
        status = judge_output(selection, child, cases, count, run);
    if (status == ZM_OK && !run->has_run && child_state(child) == CHILD_NOT_FOUND)
        status = refuse_command(run->input.context, child, command);
    child_free(child);
    run->has_run = true;
    TRY(status);
    return text_status(&run->account);
}
