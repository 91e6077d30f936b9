#include "io/contestant.h"

#include "base/escape.h"
#include "base/memory.h"
#include "os/process.h"

enum { CHUNK = 1 << 16, LONGEST_WAIT_MILLISECONDS = 20, SHOWN_ERROR_LINES = 10 };

/* How a shell reports on the command that it ran. */
enum { SHELL_CANNOT_EXECUTE = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNAL = 128, LAST_SIGNAL = 31 };

struct Child {
    Context *context;
    Process process;
    ChildState state;
    int code; /* as process_has_ended gives it */
    double allowed, left;
    Text queue, printed;
    size_t sent, taken; /* of those two */
    bool input_ended, has_taken_any;
    char errors[CHILD_KEPT_ERRORS + 1];
    size_t error_length;
};

zm_status child_start(Context *context, const char *command, double seconds, Child **out) {
    Child *child = *out = memory_new(context, 1, sizeof *child);
    if (!child)
        return ZM_LIMIT;
    child->context = context;
    child->queue = child->printed = text_new(context);
    child_allow(child, seconds);
    zm_status status = process_start(
        context, &(Command){.name = "/bin/sh for the program", .script = command}, &child->process);
    if (status != ZM_OK) {
        child_free(child);
        *out = NULL;
    }
    return status;
}

void child_free(Child *child) {
    if (!child)
        return;
    process_end(&child->process);
    text_free(&child->queue);
    text_free(&child->printed);
    memory_free(child->context, child);
}

void child_allow(Child *child, double seconds) { child->allowed = child->left = seconds; }
ChildState child_state(const Child *child) { return child->state; }

static void write_queue(Child *child) {
    Text *queue = &child->queue;
    if (child->sent < queue->length)
        child->sent +=
            process_write(&child->process, queue->bytes + child->sent, queue->length - child->sent);
    if (child->sent >= queue->length / 2)
        text_drop_used(queue, &child->sent);
    if (child->input_ended && !queue->length)
        process_close_input(&child->process);
}

zm_status child_send(Child *child, const char *bytes, size_t size) {
    if (!child->input_ended)
        text_add_bytes(&child->queue, bytes, size);
    write_queue(child);
    return text_status(&child->queue);
}

void child_end_input(Child *child) {
    child->input_ended = true;
    write_queue(child);
}

/* As process_read, with '?' for NUL. */
static size_t read_some(int *stream, char *bytes, size_t room) {
    size_t size = process_read(stream, bytes, room);
    for (size_t i = 0; i < size; i++)
        if (!bytes[i])
            bytes[i] = '?';
    return size;
}

/* Reads no more than a pipe holds, for the program may write as fast as this reads. */
static void read_errors(Child *child) {
    char bytes[CHILD_KEPT_ERRORS];
    for (size_t total = 0, size; total < CHUNK; total += size) {
        size = read_some(&child->process.errors, bytes, sizeof bytes);
        if (!size)
            return;
        size_t kept = sizeof bytes - size;
        kept = kept < child->error_length ? kept : child->error_length;
        memmove(child->errors, child->errors + child->error_length - kept, kept);
        memcpy(child->errors + kept, bytes, size);
        child->errors[child->error_length = kept + size] = '\0';
    }
}

static zm_status read_output(Child *child, bool *grew) {
    Text *printed = &child->printed;
    text_drop_used(printed, &child->taken);
    if (!text_reserve(printed, CHUNK))
        return ZM_LIMIT;
    size_t size = read_some(&child->process.output, printed->bytes + printed->length, CHUNK);
    printed->bytes[printed->length += size] = '\0';
    *grew = size > 0;
    return ZM_OK;
}

static int signal_of(int code) {
    if (code > SHELL_SIGNAL && code <= SHELL_SIGNAL + LAST_SIGNAL)
        return code - SHELL_SIGNAL;
    return code < 0 ? -code : 0;
}

static ChildState state_of(int code) {
    if (code == SHELL_NOT_FOUND || code == SHELL_CANNOT_EXECUTE)
        return CHILD_NOT_FOUND;
    return signal_of(code) ? CHILD_CRASHED : code ? CHILD_FAILED : CHILD_DONE;
}

/* Waits until the program prints more, or its state changes. */
static zm_status wait_for_output(Child *child) {
    Process *process = &child->process;
    for (int pause = 1;; pause += pause < LONGEST_WAIT_MILLISECONDS) {
        double began = clock_seconds();
        TRY(context_poll(child->context));
        bool has_errors = process_wait(process, child->queue.length > 0, pause);
        /* Asked before reading, so that what it printed last is not lost. */
        bool ended = process_has_ended(process, &child->code), grew;
        write_queue(child);
        if (has_errors)
            read_errors(child);
        TRY(read_output(child, &grew));
        bool was_late = child->left <= 0;
        child->left -= clock_seconds() - began;
        if (ended && !grew)
            child->state = state_of(child->code);
        else if (!ended && was_late)
            child->state = process->output < 0 ? CHILD_CLOSED : CHILD_TIMED_OUT;
        if (grew || child->state != CHILD_RUNNING)
            return ZM_OK;
    }
}

static const char blanks[] = " \t\r\n\f\v";

/* Takes the next text up to one of `ends`, or gives NULL if that is not all there yet. */
static const char *take(Child *child, const char *ends) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (child->taken == child->printed.length)
        return NULL;
    char *start = child->printed.bytes + child->taken;
    if (!child->has_taken_any && !strncmp(start, byte_order_mark, strlen(byte_order_mark)))
        start += strlen(byte_order_mark);
    start += strspn(start, blanks);
    size_t length = strcspn(start, ends);
    bool may_lack_end =
        child->state == CHILD_DONE || child->state == CHILD_FAILED || child->state == CHILD_CLOSED;
    if (!length || (!start[length] && !may_lack_end))
        return NULL;
    child->taken = (size_t)(start - child->printed.bytes) + length + (start[length] != '\0');
    child->has_taken_any = true;
    while (strchr(blanks, start[length - 1]))
        length--;
    start[length] = '\0';
    return start;
}

static zm_status read_until(Child *child, const char *ends, const char **out) {
    while (!(*out = take(child, ends)) && child->state == CHILD_RUNNING) {
        if (child->printed.length - child->taken >= CHILD_MAX_LINE)
            child->state = CHILD_FLOODED;
        else
            TRY(wait_for_output(child));
    }
    return ZM_OK;
}

zm_status child_line(Child *child, const char **line) { return read_until(child, "\r\n", line); }
zm_status child_word(Child *child, const char **word) { return read_until(child, blanks, word); }

void child_write_state(const Child *child, Text *out) {
    switch (child->state) {
    case CHILD_RUNNING:
        text_add(out, "is still running");
        break;
    case CHILD_DONE:
    case CHILD_FAILED:
        text_format(out, "exited with code %d", child->code);
        break;
    case CHILD_CRASHED:
        text_format(out, "crashed with signal %d", signal_of(child->code));
        if (signal_name(signal_of(child->code)))
            text_format(out, " (%s)", signal_name(signal_of(child->code)));
        break;
    case CHILD_NOT_FOUND:
        text_format(out, "%s (exit code %d)",
                    child->code == SHELL_NOT_FOUND ? "was not found" : "could not be executed",
                    child->code);
        break;
    case CHILD_TIMED_OUT:
        text_format(out, "timed out after %g s", child->allowed);
        break;
    case CHILD_FLOODED:
        text_format(out, "flooded its output with over %s that held no whole answer",
                    size_text(CHILD_MAX_LINE).text);
        break;
    case CHILD_CLOSED:
        text_add(out, "closed its output and did not exit");
        break;
    }
}

void child_write_errors(Child *child, Text *out) {
    read_errors(child);
    char lines[sizeof child->errors], *rest = NULL;
    size_t end = child->error_length;
    while (end && strchr(blanks, child->errors[end - 1]))
        end--;
    if (!end)
        return;
    size_t start = end;
    for (int seen = 0; start; start--)
        if (child->errors[start - 1] == '\n' && ++seen == SHOWN_ERROR_LINES)
            break;
    memcpy(lines, child->errors + start, end - start);
    lines[end - start] = '\0';
    text_add(out, "Its standard error ends:\n");
    for (char *line = strtok_r(lines, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        text_add(out, "  ");
        escape_terminal(out, line, true);
        text_add_char(out, '\n');
    }
}
