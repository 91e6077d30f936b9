/* Whole questions, asked in-process through the public header. */
#pragma once

#include "support/support.h"

/* The strings last until the next question. */
typedef struct Reply {
    zm_status status;
    const char *answer, *error, *notes;
    zm_solver *solver; /* for zm_field and zm_exit_code */
} Reply;

/* Asks the question that the format makes, with `input`, which may be NULL, as standard input. */
Reply ask_with(const char *input, const char *format, ...) PRINTF_LIKE(2, 3);

/* Asks a question that must succeed, and returns what it printed. */
#define ask(...) answer_of(expect_reply(ask_with(NULL, __VA_ARGS__), ZM_OK, "", __FILE__, __LINE__))
static inline const char *answer_of(Reply reply) { return reply.answer; }

/* Asks a question that must succeed, and returns a field of its row, or "null". */
#define ask_field(name, ...)                                                                       \
    reply_field(expect_reply(ask_with(NULL, __VA_ARGS__), ZM_OK, "", __FILE__, __LINE__), name)

/* Asks a question that must end with this status, and with `part` in its error. */
#define ask_fails(status, part, ...)                                                               \
    expect_reply(ask_with(NULL, __VA_ARGS__), status, part, __FILE__, __LINE__)

#define assert_reply(reply, status, part) expect_reply(reply, status, part, __FILE__, __LINE__)

Reply expect_reply(Reply reply, zm_status status, const char *part, const char *file, int line);
const char *reply_field(Reply reply, const char *name);
