/* The input file of one test in a judging system. */
#include "positions/cases.h"
#include "verbs/judge/judge.h"

#include <inttypes.h>

typedef struct TestFile {
    Question *question;
    const char *path;
    const Verdict *verdict;
    Text bytes;
    PositionVisitor *visit; /* or NULL, to check the file only */
    void *user;
} TestFile;

static zm_status read_cases(const TestFile *test, CaseReader *cases, bool counted) {
    int64_t count = 1;
    if (counted)
        TRY(cases_read_count(cases, &count));
    bool ended = !count;
    for (int64_t done = 0; done < count && !ended; done++) {
        TRY(cases_read(cases, &ended));
        if (!ended && test->visit)
            TRY(test->visit(test->user, cases->values));
        if (test->verdict->fault)
            return ZM_OK;
    }
    char *extra;
    TRY(cases_word(cases, &extra));
    if (!ended && !extra)
        return ZM_OK;
    return fail_in_cases(cases, "t is %" PRId64 ", and %s: correct t, or the cases", count,
                         !count  ? "a test needs a case"
                         : ended ? "the file has fewer cases"
                                 : "the file goes on after that many cases");
}

static zm_status walk(const TestFile *test, bool counted) {
    Reader *reader;
    TRY(reader_open_bytes(test->question->context, test->path, text_string(&test->bytes),
                          test->bytes.length, &reader));
    CaseReader cases;
    cases_begin(&cases, &test->question->ranges, reader);
    zm_status status = read_cases(test, &cases, counted);
    cases_close(&cases);
    return status;
}

static bool is_one_line(const char *text) {
    text += strspn(text, " \t\n");
    text += strcspn(text, "\n");
    return !text[strspn(text, " \t\n")];
}

static zm_status check_and_walk(TestFile *test, PositionVisitor *visit) {
    Question *question = test->question;
    if (!ranges_missing(&question->ranges))
        return visit(test->user, question->ranges.values);
    TRY(read_text_file(question->context, test->path, &test->bytes));
    zm_status status = walk(test, true);
    bool counted = status != ZM_BAD_INPUT || !is_one_line(text_string(&test->bytes));
    TRY(counted ? status : walk(test, false));
    test->visit = visit;
    return walk(test, counted);
}

zm_status test_each_case(Question *question, const char *path, const Verdict *verdict,
                         PositionVisitor *visit, void *user) {
    assert(!verdict->fault);
    TestFile test = {question, path, verdict, text_new(question->context), NULL, user};
    zm_status status = check_and_walk(&test, visit);
    text_free(&test.bytes);
    return status;
}
