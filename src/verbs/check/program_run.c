#include "verbs/check/program_run.h"

#include "base/escape.h"
#include "io/contestant.h"
#include "positions/cases.h"

static const double DEFAULT_SECONDS = 5;

static Verdict judge_number(const char *word, const Value *expected) {
    bool negative = *word == '-';
    const char *digits = word + (negative || *word == '+');
    if (expected->kind == VALUE_NONE && (!strcmp(word, "-") || !strcmp(word, "-1")))
        return VERDICT_RIGHT;
    if (digits[strspn(digits, "0123456789")] || (!*digits && !negative))
        return VERDICT_MALFORMED;
    Wide number = 0;
    bool comparable = *digits && expected->kind == VALUE_INTEGER;
    for (; *digits && comparable; digits++)
        comparable = !__builtin_mul_overflow(number, 10, &number) &&
                     !__builtin_add_overflow(number, *digits - '0', &number);
    return comparable && (negative ? -number : number) == expected->number ? VERDICT_RIGHT
                                                                           : VERDICT_WRONG;
}

static Verdict judge_word(const Selection *selection, const char *word, const Case *asked) {
    Winner winner;
    if (selection->field > FIELD_NAME)
        return judge_number(word, &asked->expected);
    if (!winner_parse(selection->question->game, word, &winner))
        return VERDICT_MALFORMED;
    return winner == asked->winner ? VERDICT_RIGHT : VERDICT_WRONG;
}

static void write_bad_word(const Selection *selection, const char *word, Trial *trial) {
    const Game *game = selection->question->game;
    Excerpt shown = excerpt(word, strlen(word));
    if (trial->verdict == VERDICT_WRONG) {
        text_format(&trial->account, "Wrong answer: it printed '%s'.\n", shown.text);
        return;
    }
    text_format(&trial->account, "Malformed output: it printed '%s', which is not ", shown.text);
    for (Winner side = WINNER_FIRST; side <= WINNER_SECOND && selection->field <= FIELD_NAME;
         side++)
        if (game->players[side])
            text_format(&trial->account, "%s, ", side_text(game, side, true).text);
    text_add(&trial->account,
             selection->field > FIELD_NAME ? "an integer.\n" : "first, second or draw.\n");
}

static void judge_end(const Child *child, size_t answered, size_t count, Trial *trial) {
    ChildState state = child_state(child);
    if (state == CHILD_DONE && answered == count)
        return;
    if (state == CHILD_DONE) {
        trial->verdict = VERDICT_MALFORMED;
        text_format(&trial->account, "Malformed output: it exited after %zu of %zu answers.\n",
                    answered, count);
        return;
    }
    trial->verdict = state == CHILD_TIMED_OUT || state == CHILD_CLOSED ? VERDICT_TIMEOUT
                     : state == CHILD_FLOODED                          ? VERDICT_MALFORMED
                                                                       : VERDICT_CRASH;
    text_add(&trial->account, trial->verdict == VERDICT_TIMEOUT     ? "Time-out: it "
                              : trial->verdict == VERDICT_MALFORMED ? "Malformed output: it "
                                                                    : "Crash: it ");
    child_write_state(child, &trial->account);
    text_add(&trial->account,
             state == CHILD_TIMED_OUT ? " (--time-limit SECONDS gives it more).\n" : ".\n");
}

static zm_status judge_output(const Selection *selection, Child *child, const Case *cases,
                              size_t count, Trial *trial) {
    for (size_t answered = 0;; answered++) {
        const char *word;
        TRY(child_word(child, &word));
        if (!word) {
            judge_end(child, answered, count, trial);
            return ZM_OK;
        }
        if (answered == count) {
            trial->verdict = VERDICT_MALFORMED;
            text_format(&trial->account,
                        "Malformed output: it printed '%s' after its last answer.\n",
                        excerpt(word, strlen(word)).text);
            return ZM_OK;
        }
        trial->verdict = judge_word(selection, word, &cases[answered]);
        if (trial->verdict != VERDICT_RIGHT) {
            trial->culprit = answered;
            write_bad_word(selection, word, trial);
            return ZM_OK;
        }
    }
}

static zm_status refuse_command(Context *context, Child *child, const char *command) {
    Text cause = text_new(context);
    child_write_state(child, &cause);
    text_add(&cause, ": write a program in this folder as ./NAME, or as python3 NAME.py\n");
    child_write_errors(child, &cause);
    zm_status status = text_status(&cause);
    if (status == ZM_OK)
        status = fail_input(context, "--program: '%s' %.*s", excerpt(command, strlen(command)).text,
                            (int)cause.length - 1, cause.bytes);
    text_free(&cause);
    return status;
}

zm_status trial_run(const Selection *selection, const Case *cases, size_t count, bool has_run,
                    Trial *trial) {
    const Question *question = selection->question;
    const char *command = option_text(&question->options, &option_program);
    trial->verdict = VERDICT_RIGHT;
    trial->culprit = count - 1;
    text_cut(&trial->account, 0);
    text_cut(&trial->input, 0);
    text_format(&trial->input, "%zu\n", count);
    for (size_t i = 0; i < count; i++)
        case_write(&trial->input, question->game, cases[i].values, 0);
    TRY(text_status(&trial->input));

    Child *child;
    TRY(child_start(question->context, command,
                    option_seconds(&question->options, &option_time_limit, DEFAULT_SECONDS),
                    &child));
    zm_status status = child_send(child, trial->input.bytes, trial->input.length);
    child_end_input(child);
    if (status == ZM_OK)
        status = judge_output(selection, child, cases, count, trial);
    if (status == ZM_OK && !has_run && child_state(child) == CHILD_NOT_FOUND)
        status = refuse_command(question->context, child, command);
    /* While it runs, what it has written so far would differ from one try to the next. */
    if (trial->verdict != VERDICT_RIGHT && child_state(child) != CHILD_RUNNING)
        child_write_errors(child, &trial->account);
    child_free(child);
    TRY(status);
    return text_status(&trial->account);
}
