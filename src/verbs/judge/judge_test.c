/* The input file of one test in a judging system. */
#include "positions/cases.h"
#include "verbs/judge/judge.h"

#include <inttypes.h>

typedef struct TestFile {
    Question *question;
    const char *path;
    const Verdict *verdict;
    const Text *bytes;
    PositionVisitor *visit; /* or NULL, to check the file only */
    void *user;
} TestFile;

static zm_status walk(const TestFile *test, bool counted) {
    Reader *reader;
    TRY(reader_open_bytes(test->question->context, test->path, text_string(test->bytes),
                          test->bytes->length, &reader));
    CLEANUP(cases_close) CaseReader cases = cases_begin(&test->question->ranges, reader);
    int64_t count = 1;
    if (counted)
        TRY(cases_read_count(&cases, &count));
    bool ended = !count;
    for (int64_t done = 0; done < count && !ended; done++) {
        TRY(cases_read(&cases, &ended));
        if (!ended && test->visit)
            TRY(test->visit(test->user, cases.values));
        if (test->verdict->fault)
            return ZM_OK;
    }
    char *extra;
    TRY(cases_word(&cases, &extra));
    if (!ended && !extra)
        return ZM_OK;
    return fail_in_cases(&cases, "t is %" PRId64 ", and %s: correct t, or the cases", count,
                         !count  ? "a test needs a case"
                         : ended ? "the file has fewer cases"
                                 : "the file goes on after that many cases");
}

static bool is_one_line(const char *text) {
    text += strspn(text, " \t\n");
    text += strcspn(text, "\n");
    return !text[strspn(text, " \t\n")];
}

zm_status test_each_case(Question *question, const char *path, const Verdict *verdict,
                         PositionVisitor *visit, void *user) {
    assert(!verdict->fault);
    if (!ranges_missing(&question->ranges))
        return visit(user, question->ranges.values);
    CLEANUP(text_free) Text bytes = text_new(question->context);
    TRY(read_text_file(question->context, path, &bytes));
    TestFile test = {question, path, verdict, &bytes, NULL, user};
    zm_status status = walk(&test, true);
    bool counted = status != ZM_BAD_INPUT || !is_one_line(text_string(&bytes));
    TRY(counted ? status : walk(&test, false));
    test.visit = visit;
    return walk(&test, counted);
}
