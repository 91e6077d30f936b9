/* The interactor, whose contestant is on its own standard input and output. */
#include "ask/judge/judge.h"
#include "ask/judge/referee.h"
#include "ask/protocol.h"

#include <errno.h>

enum { CHUNK = 1 << 14, MOST_BYTES = 1 << 20 /* for one reply, with the blanks before it */ };

typedef struct Interactor {
    Contestant contestant;
    Question *question;
    Verdict *verdict;
    uint64_t *passed;
    Text heard; /* the bytes from `start` on are not yet taken */
    size_t start;
    bool input_ended, output_closed;
} Interactor;

/* A contestant may exit after its last move, so a closed pipe is a fault only once a line is due.
 */
static zm_status tell(Contestant *contestant, const char *line, size_t length) {
    Interactor *interactor = (Interactor *)contestant;
    Output *output = &interactor->question->output;
    if (interactor->output_closed)
        return ZM_OK;
    text_add_bytes(&output->text, line, length);
    zm_status status = output_flush(output);
    interactor->output_closed = status != ZM_OK && *output->pipe_closed;
    return interactor->output_closed ? ZM_OK : status;
}

static zm_status read_more(Interactor *interactor) {
    Context *context = interactor->question->context;
    const Host *host = &context->budget->host;
    Text *heard = &interactor->heard;
    if (interactor->start) {
        memmove(heard->bytes, heard->bytes + interactor->start, heard->length - interactor->start);
        text_cut(heard, heard->length - interactor->start);
        interactor->start = 0;
    }
    char chunk[CHUNK];
    TRY(context_poll(context));
    ptrdiff_t size = host->input ? host->input(host->input_user, chunk, sizeof chunk) : 0;
    if (size < 0 && size != -EINTR && size != -ECONNRESET)
        return fail_limit(context, "standard input: cannot read it: %s", strerror((int)-size));
    interactor->input_ended = size == 0 || size == -ECONNRESET;
    for (ptrdiff_t i = 0; i < size; i++)
        text_add_bytes(heard, chunk[i] ? &chunk[i] : "?", 1);
    text_add(heard, interactor->input_ended ? "\n" : "");
    return text_status(heard);
}

/* Takes whole lines until one is not blank. */
static const char *take_line(Interactor *interactor, size_t *taken) {
    Text *heard = &interactor->heard;
    while (interactor->start < heard->length) {
        char *line = heard->bytes + interactor->start, *end = strchr(line, '\n');
        if (!end)
            break;
        *end = '\0';
        *taken += (size_t)(end + 1 - line);
        interactor->start = (size_t)(end + 1 - heard->bytes);
        if (*(line = protocol_trim(line)))
            return line;
    }
    return NULL;
}

static zm_status hear(Contestant *contestant, const char **line, Verdict *verdict) {
    Interactor *interactor = (Interactor *)contestant;
    double seconds = option_seconds(&interactor->question->options, OPTION_TIME_LIMIT, 0);
    double asked = clock_seconds();
    for (size_t taken = 0; !(*line = take_line(interactor, &taken));) {
        if (interactor->input_ended)
            verdict_blame(verdict, FAULT_ENDED, "its output ended, and a line was still due");
        else if (taken + interactor->heard.length - interactor->start > MOST_BYTES)
            verdict_blame(verdict, FAULT_FLOOD, "it flooded its output, and gave no whole reply");
        else if (seconds > 0 && clock_seconds() - asked > seconds)
            verdict_blame(verdict, FAULT_TIME_OUT,
                          interactor->output_closed
                              ? "it closed its input, and a line was still due"
                              : "it ran out of time: it hangs, or did not flush its output");
        if (verdict->fault)
            break;
        TRY(read_more(interactor));
    }
    return ZM_OK;
}

static zm_status play_case(void *user, const Value *values) {
    Interactor *interactor = user;
    Question *question = interactor->question;
    uint64_t seed = (uint64_t)option_number(&question->options, OPTION_SEED, 1);
    /* A case that the test repeats gets other replies each time. */
    TRY(referee_play(question, values, seed + *interactor->passed, &interactor->contestant,
                     interactor->verdict));
    *interactor->passed += !interactor->verdict->fault;
    return interactor->verdict->fault ? ZM_NO : ZM_OK;
}

zm_status judge_interact(Question *question, const char *input, Verdict *verdict,
                         uint64_t *passed) {
    Interactor interactor = {.contestant = {.tell = tell, .hear = hear},
                             .question = question,
                             .verdict = verdict,
                             .passed = passed,
                             .heard = text_new(question->context)};
    zm_status status = test_each_case(question, input, play_case, &interactor);
    text_free(&interactor.heard);
    return status == ZM_NO ? ZM_OK : status;
}
