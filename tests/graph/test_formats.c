#include "base/random.h"
#include "reading.h"

#include <stdlib.h>
#include <zlib.h>

static void assert_reads_sample(Context *context, Text *saved, const Sample *sample) {
    assert_reads(context, saved->bytes, saved->length, sample->options, sample->codes);
    text_free(saved);
}

static void every_line_end_reads_alike(void **state) {
    const char *const starts[] = {"", "\xef\xbb\xbf", "\n\n"};
    const char *const ends[] = {"\n", "\r\n", "\r", " \t\r\n"};
    const char *const tails[] = {NULL, "", "\n\n"};
    for (const Sample *sample = samples; sample->text; sample++)
        for (size_t way = 0; way < COUNT_OF(starts) * COUNT_OF(ends) * COUNT_OF(tails); way++) {
            const char *end = ends[way % COUNT_OF(ends)];
            const char *tail = tails[way / COUNT_OF(ends) % COUNT_OF(tails)];
            Text saved = text_new(*state);
            text_add(&saved, starts[way / COUNT_OF(ends) / COUNT_OF(tails)]);
            for (const char *at = sample->text; *at; at++)
                if (*at != '\n')
                    text_add_char(&saved, *at);
                else if (at[1] || tail)
                    text_add(&saved, end);
            text_add(&saved, tail ? tail : "");
            assert_reads_sample(*state, &saved, sample);
        }
}

/* As Notepad and a spreadsheet save "Unicode text". Each byte of the sample is one character. */
static void utf16_reads_alike(void **state) {
    for (const Sample *sample = samples; sample->text; sample++) {
        Text saved = text_new(*state);
        text_add(&saved, "\xff\xfe");
        for (const char *at = sample->text; *at; at++) {
            if (*at == '\n')
                text_add_bytes(&saved, "\r", 2);
            text_add_bytes(&saved, (char[]){*at, 0}, 2);
        }
        assert_reads_sample(*state, &saved, sample);
    }
}

static void gzip_reads_alike(void **state) {
    for (const Sample *sample = samples; sample->text; sample++) {
        gzFile file = gzopen("sample.gz", "wb");
        assert_true(gzputs(file, sample->text) > 0);
        assert_int_equal(gzclose(file), Z_OK);
        size_t size;
        char *bytes = read_file("sample.gz", &size);
        assert_reads(*state, bytes, size, sample->options, sample->codes);
        Text codes = text_new(*state);
        assert_fails(*state, read_all(*state, bytes, size - 5, sample->options, &codes),
                     ZM_BAD_INPUT, "cut short");
        text_free(&codes);
        free(bytes);
    }
}

static void assert_refused(Context *context, const char *text, const char *options,
                           zm_status status, const char *part) {
    Text codes = text_new(context);
    zm_status got = read_all(context, text, strlen(text), options, &codes);
    if (got != status || !strstr(context->message, part))
        fail_msg("%sgave '%s' and '%s', without '%s'", text, text_string(&codes),
                 got == ZM_OK ? "" : context->message, part);
    text_free(&codes);
}

static void an_ambiguous_file_gets_both_readings(void **state) {
    const char *const cases[][3] = {
        {"0 1 0\n1 0 1\n0 1 0\n", "--input matrix", "--input edges"},
        {"Bo Cy\nCy Bo\n", "--input graph6", "--input edges"},
        {"Dan Eve\nDon Eve\n", "--input graph6", "--input edges"},
        {"Bo,Cy,1\nCy,Bo,2\n", "--input graph6", "--input edges"},
        {"4 3\n1 2\n2 3\n3 4\n", "--input edges", "--input counted"},
        {"1 2 3\n2 1 3\n3 1 2\n", "--input lists", "--input edges"},
        {"1 2 3 4\n1 3 4 5\n", "--input edges", "--input lists"},
        {"0-1 1-2 2-3\n", "--input edges", "--input lists"},
        {"left right\noslo bergen\nbergen bodo\n", "a header", "--input edges"},
        {"source,target\n-,-\n1,2\n2,3\n", "a stray word", "--input edges"},
        {"1 2\n2 3\n3 4\ntotal 3\n", "a stray word", "--input edges"},
        {"x 9\n1 2\n2 3\n", "a stray word", "--input edges"},
        {"1 2\n01 3\n", "one vertex or two", "--input"},
        {"0 2 0\n2 0 2\n0 2 0\n", "--input matrix", "--input edges"},
        {"line,stop,next\n1,1,2\n1,2,3\n", "source and target", "--input edges"},
        {"a pp b\nb pp c\nc pp a\n", "'pp' stands second", "--input edges"},
        {"1 \u2192 2\n2 \u2192 3\n", "--directed", "--input edges"},
        {"1 -- 2 3\n2 -- 3 4\n", "'3' may be another vertex", "--input edges"},
        {"a 1\nb {}\nb 1\nc {}\nc 0\n", "'{}' stands where", "--input edges"},
        {"0 -> 1\n", "--directed", "--input edges"},
        {"1: 2\n2: 3\n3:\n", "--directed", "--input lists"},
        {"0 1 0 0\n0 0 1 0\n0 0 0 1\n0 0 0 0\n", "--directed", "--input matrix"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t part = 1; part <= 2; part++)
            assert_refused(*state, cases[i][0], "", ZM_BAD_INPUT, cases[i][part]);
}

static void a_broken_file_gets_its_line_and_cause(void **state) {
    const char *const cases[][2] = {
        {"D?\n", "file:1: the line has 2 characters, but a graph of 5 vertices needs 3"},
        {"Cx\n:\n", "file:2: the line ends before its number of vertices does"},
        {"Cx\nCxCl\n", "file:2: the line has 4 characters, but a graph of 4 vertices needs 2"},
        {"Cx\nC7\nCx\n", "file:2: character 2 is '7'"},
        {"&BP\n", "file:1: the line has 3 characters, but a digraph of 3 vertices needs 4"},
        {";n\n", "file:1: a line that starts with ';' changes"},
        {"~~?zekg?\n", "file:1: the line has 8 characters, but a graph of 1000000000 vertices"},
        {"1 2\n1 3\n3\n", "file:3: an edge needs two vertices"},
        {"from,to\na,\"b\nc\"\n", "file:2: a quote opens"},
        {"source target\n0 0 1\n1 1 2\n", "file:2: the line has 3 columns, but the header names 2"},
        {"source\ttarget\tweight\n1\t2\t5\n2\t\t5\n", "file:3: an edge needs two vertices"},
        {"1\t2\t5\n2\t\t5\n2\t3\t5\n", "file:2: an edge needs two vertices"},
        {"from,to\n#N/A,1\n1,2\n", "file:2: '#N/A,1' starts with a spreadsheet's error"},
        {"#N/A,1\n1,2\n2,3\n", "file:1: '#N/A,1' starts with a spreadsheet's error"},
        {"#N/A\nfrom,to\n1,2\n", "file:1: '#N/A' starts with a spreadsheet's error"},
        {"p edge 3 2\ne 1 2\n#N/A 2 3\n", "file:3: '#N/A 2 3'"},
        {"1,2\n#SPILL!,1\n2,3\n", "file:2: '#SPILL!,1' starts with a spreadsheet's error"},
        {"1,2\n2,#REF!\n2,3\n", "file:2: '#REF!' starts with a spreadsheet's error"},
        {"a,b\n\"#N/A\",b\n", "file:2: '#N/A' starts with a spreadsheet's error"},
        {"1: 2\n2: 1\n\"#N/A\":\n", "file:3: '#N/A' starts with a spreadsheet's error"},
        {"1: 2 #N/A\n2: 1\n", "file:1: '#N/A' starts with a spreadsheet's error"},
        {"0,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,#N/A\n", "file:4: entry 4 is '#N/A'"},
        {"My own graph\na,b\nb,start\nstart,end\n", "file:1: 'My own graph' may be a header"},
        {"(0, 0)\n(0, 1) (0, 2)\n(1, 0)\n", "file:2: the first row is one pair"},
        {",a,b,c\na,0,2,0\nb,2,0,3\nc,0,3,0\n", "file:2: entry 2 is '2'"},
        {"[[0, 1], [1, 0]]\n", "looks like Python"},
        {"p edge 3 2\ne 1 2\ne 2 4\n", "file:3: there is no vertex 4"},
        {"p edge 3 2\ne 1 2\ne 2\n", "file:3: 'e 2' should give"},
        {"1: 2\n2: 1\n2: 1\n", "file:3: vertex 2 has a line already"},
        {"0 1 1 0\n1 0 1 0\n1 1 0\n0 0 1 0\n", "file:3: the row has 3 entries"},
        {"0 1 1 0\n1 0 1 0\n1 1 0 1\n", "file:1: the matrix that starts here has 4 columns"},
        {"0 1 1 0\n1 0 1 0\n1 1 0 2\n0 0 1 0\n", "file:3: entry 4 is '2'"},
        {"<graphml>\n<graph>\n<node id='a'/>\n", "the XML is broken"},
        {"<graphml><graph>\n<edge source='a' target='b'/></graph></graphml>", "file:2: the edge"},
        {"<!DOCTYPE g [<!ENTITY a 'b'>]>\n<graphml/>", "file:1: the DOCTYPE has declarations"},
        {"name\tgraph6\npaw\tCx\n", "its graphs in column 2"},
        {"graph G {\na -- b\n}\n", "looks like DOT"},
        {"graph [\nnode [\n", "looks like GML"},
        {"*Vertices 2\n*Edges\n1 2\n", "looks like Pajek"},
        {"%%MatrixMarket matrix\n2 2 1\n1 2\n", "looks like Matrix Market"},
        {"[(0, 1), (1, 2)]\n", "looks like Python"},
        {";n4g3;3;3.\n", "looks like dreadnaut"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(*state, cases[i][0], "", ZM_BAD_INPUT, cases[i][1]);
    assert_refused(*state, "3 3\n1 2\n", "counted", ZM_BAD_INPUT, "promises 3 edges, but 1 follow");
    assert_refused(*state, "3 1\n0 1  1 2\n", "counted", ZM_BAD_INPUT, "file:2: there are more");
}

static void a_billion_vertices_are_refused_before_any_allocation(void **state) {
    Context *context = *state;
    const char *const cases[][2] = {{":~~?zekg?\n", ""},
                                    {"p edge 1000000000 1\ne 1 2\n", ""},
                                    {"1000000000 1\n1 2\n", "counted"},
                                    {"2000000000\n0 1\n", "matrix"}};
    context->budget->memory_limit = 1 << 20;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(context, cases[i][0], cases[i][1], ZM_LIMIT,
                       "000000000 vertices, and the limit is");
}

static void keep_note(void *user, const char *text) { text_add(user, text); }

static void a_likely_slip_gets_a_warning(void **state) {
    Context *context = *state;
    const char *const cases[][2] = {
        {"Oslo Bergen\nBergen oslo\n", "'Oslo' and 'oslo' are read as two vertices"},
        {"p edge 3 7\ne 1 2\ne 2 3\n", "file:1: the line promises 7 edges"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text notes = text_new(context);
        context->budget->host = (Host){.note = keep_note, .note_user = &notes};
        assert_reads(context, cases[i][0], strlen(cases[i][0]), "", "Bg");
        assert_contains(text_string(&notes), cases[i][1]);
        text_free(&notes);
    }
    context->budget->host = (Host){0};
}

static bool count_down(void *left, size_t size) {
    (void)size;
    return (*(long *)left)-- != 0;
}

static void any_allocation_may_fail(void **state) {
    Context *context = *state;
    long left;
    context->budget->host = (Host){.may_allocate = count_down, .allocate_user = &left};
    for (const Sample *sample = samples; sample->text; sample++) {
        left = -1;
        for (long allowed = 0; left < 0; allowed++) {
            left = allowed;
            Text codes = text_new(context);
            zm_status status =
                read_all(context, sample->text, strlen(sample->text), sample->options, &codes);
            assert_int_equal(status, left < 0 ? ZM_LIMIT : ZM_OK);
            text_free(&codes);
        }
    }
    context->budget->host = (Host){0};
}

static void a_damaged_file_is_read_or_refused_by_name(void **state) {
    Context *context = *state;
    static const char inserts[] = "\n\t ,;:\"#&~?@01-.{([<>e\xc2";
    context->budget->memory_limit = 4 << 20;
    Random random = {7};
    for (const Sample *sample = samples; sample->text; sample++)
        for (int round = 0; round < 150; round++) {
            char text[1024];
            size_t size = strlen(sample->text);
            memcpy(text, sample->text, size + 1);
            for (int change = 0; change <= round % 3; change++)
                text[random_below(&random, size)] = inserts[random_below(&random, sizeof inserts)];
            size -= round % 5 ? 0 : random_below(&random, size);
            Text codes = text_new(context);
            if (read_all(context, text, size, sample->options, &codes) == ZM_BAD_INPUT)
                assert_memory_equal(context->message, "file:", strlen("file:"));
            text_free(&codes);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_line_end_reads_alike),
        TEST(utf16_reads_alike),
        TEST(gzip_reads_alike),
        TEST(an_ambiguous_file_gets_both_readings),
        TEST(a_broken_file_gets_its_line_and_cause),
        TEST(a_billion_vertices_are_refused_before_any_allocation),
        TEST(a_likely_slip_gets_a_warning),
        TEST(any_allocation_may_fail),
        TEST(a_damaged_file_is_read_or_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
