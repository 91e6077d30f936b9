#include "base/random.h"
#include "reading.h"

#include <pthread.h>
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
        Text padded = text_new(*state), codes = text_new(*state);
        text_add_bytes(&padded, bytes, size);
        text_repeat(&padded, '\0', 512); /* as on a tape, or a device with blocks */
        assert_reads_sample(*state, &padded, sample);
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
    if (got != status || !strstr(context->error.message, part))
        fail_msg("%sgave '%s' and '%s', without '%s'", text, text_string(&codes),
                 got == ZM_OK ? "" : context->error.message, part);
    text_free(&codes);
}

/* Each has two readings, or a reading that leaves something unexplained. */
static const char *const doubtful[][3] = {
    {"0 1 0\n1 0 1\n0 1 0\n", "--input matrix  (adjacency matrix: 3 vertices, 2 edges",
     "--input edges"},
    {"0 2 0\n2 0 2\n0 2 0\n", "--input matrix", "--input edges"},
    {"Bo Cy\nCy Bo\n", "--input graph6", "--input edges"},
    {"Dan Eve\nDon Eve\n", "--input graph6", "--input edges"},
    {"Bo,Cy,1\nCy,Bo,2\n", "--input graph6", "--input edges"},
    {"4 3\n1 2\n2 3\n3 4\n", "--input edges", "--input counted"},
    {"4 4\n2 4\n1 3\n2 4\n1 3\n", "--input metis", "--input counted"},
    {"[[1, 3], [0, 2], [1, 3], [0, 2]]\n", "--input edges", "--input lists"},
    {"1 3 2\n2 4 3\n3 2 4\n4 1 3\n", "--input lists", "number the rows"},
    {"0,0,1\n1,0,4\n2,1,2\n3,2,3\n4,3,4\n", "file:1: the first column has no number twice", NULL},
    {"1 2 3 4\n1 3 4 5\n", "the line has 4 columns", "source,target"},
    {"1 2\n2 3 4\n1 4\n", "file:2: only some lines have a third number", NULL},
    {"a knows b\nb likes c\nc knows d\nd hates a\n", "the third column may be an end", NULL},
    {"1 knows 2\n2 likes 3\n", "the third column may be an end", NULL},
    {"Reno New York\nNew York Miami\nMiami Reno\n", "a part of a label", "put quotes"},
    {"New York,Reno\nLos Angeles\nReno,Miami\n", "file:2: the line has another separator", NULL},
    {"0-1 1-2 2-3\n", "the third column", NULL},
    {"(1, 2), (2, 3)\n", "two edges, or one between two pairs", NULL},
    {"1 -- 2 3\n2 -- 3 4\n", "'3' may be another vertex", NULL},
    {"1 a\n2 b\n3 c\n#\n1 2\n2 3\n", "file:4: in the Trivial Graph Format", NULL},
    {"left right\noslo bergen\nbergen bodo\n", "a header", "--input edges"},
    {"source,target\nsource,a\na,sink\n", "a header", "--input edges"},
    {"line,stop,next\n1,1,2\n1,2,3\n", "source and target", NULL},
    {",a,b,c,d,degree\na,0,1,0,1,2\nb,1,0,1,0,2\nc,0,1,0,1,2\nd,1,0,1,0,2\n",
     "5 columns, but only 4 rows", NULL},
    {",a,b,All\na,0,1,1\nb,1,0,1\nAll,1,1,2\n", "or totals", NULL},
    {"0 1 -1 1\n1 0 1 -1\n-1 1 0 1\n1 -1 1 0\n", "entry 3 is negative", NULL},
    {"u,v,w\n1,2,1\n1,3,0\n2,1,1\n2,3,1\n3,1,0\n3,2,1\n", "a 0 may mean that they have no edge",
     NULL},
    {"source,target\n-,-\n1,2\n2,3\n", "a missing value", NULL},
    {"from,to\na,b\nc,NA\nd,NA\n", "file:3: 'NA' stands where a vertex should", NULL},
    {"source,target\na,b\nb,\033[32mc\033[0m\nc,d\nd,a\n", "has a control code", "file:3:"},
    {"a b\nb c\n\fc d\nd a\n", "has a control code", "file:3:"},
    {"a b\nb c\nc d\nd a\n\u200b\n", "'\\xe2\\x80\\x8b'", "file:5:"},
    {"source,target\na,b\nb,\u200b\n", "an invisible character", "file:3:"},
    {"0 [1, 3]\n1 [0, 2]\n2 [1, 3]\n3 [0, 2]\n", "only one column has brackets", NULL},
    {"[(0, {1: {}}), (1, {0: {}})]\n", "only one column has brackets", NULL},
    {"  (0, 1)\t1\n  (1, 0)\t1\n", "only one column has brackets", NULL},
    {"{(0, 1): 1}\n", "should be a vertex's neighbours", NULL},
    {"source,target\nA,B D\nB,A C\nC,B D\nD,A C\n", "a list of several", NULL},
    {"4 4\nA B\nB C\nC D\nD A\n", "'4 4' may be a header", NULL},
    {"4 4\n1 2\n2 3\n3 4\n4 1\n0 0\n", "though 5 rows follow", NULL},
    {"4 6\n1 2\n2 3\n3 4\n", "though 3 rows follow", NULL},
    {"X1,X2\nA,B\nB,C\n", "'X1,X2' may be a header", NULL},
    {"x y\na b\nb c\n", "'x y' may be a header", NULL},
    {",0,1,2\n0,1,2,5\n1,2,3,1\n2,3,4,7\n", "source and target", NULL},
    {"0,1,5\n1,2,5\n2,3,6\n3,1,6\n", "number the rows", NULL},
    {"[[0, 1, 2], [1, 2, 3]]\n", "the rows of a table", NULL},
    {"[[], [2], [1, 3], [2]]\n", "an unused place", NULL},
    {"Graph 1\n1 2\n2 3\n\nGraph 2\n1 2\n", "a stray word", NULL},
    {"directed\n1 2\n2 3\n3 1\n", "file:1:", NULL},
    {"1 2\n2 3\n3 4\ntotal 3\n", "a stray word", NULL},
    {"x 9\n1 2\n2 3\n", "a stray word", NULL},
    {"a b\n#c a\nb c\n", "file:2: '#c a' may be a comment", NULL},
    {"a b\n... ...\nb c\n", "rows that were left out", NULL},
    {"1 2\n01 3\n", "one vertex or two", NULL},
    {"3\n0 1\n1 2\n2 0\n", "file:1:", NULL},
    {"{0: [0, 0, 1], 1: [1, 2, 2]}\n", "a table's columns", NULL},
    {"{0: [(1, 5)], 1: [(0, 5)]}\n", "'(1, 5)' has no list of its own", NULL},
    {"{0: {1: 0, 2: 1}, 1: {0: 0}, 2: {0: 1}}\n", "may be no edge", NULL},
    {"1: 2\n2: 3\n3:\n", "--directed", "--undirected"},
    {"0 1 0 0\n0 0 1 0\n0 0 0 1\n0 0 0 0\n", "--directed", "--undirected"},
    {"%%MatrixMarket matrix coordinate pattern general\n3 3 2\n2 1\n3 2\n", "--directed", NULL},
};

static void a_doubtful_file_gets_its_readings(void **state) {
    for (size_t i = 0; i < COUNT_OF(doubtful); i++)
        for (size_t part = 1; part <= 2 && doubtful[i][part]; part++)
            assert_refused(*state, doubtful[i][0], "", ZM_BAD_INPUT, doubtful[i][part]);
}

static void keep_note(void *user, const char *text) { text_add(user, text); }

/* Unless the refusal has told what each format makes of the file. */
static void naming_the_format_of_a_doubtful_file_gives_a_warning(void **state) {
    Context *context = *state;
    const char *const formats[] = {"edges", "counted", "lists", "matrix", "metis", "mtx"};
    size_t warnings = 0;
    for (size_t i = 0; i < COUNT_OF(doubtful); i++) {
        const char *text = doubtful[i][0];
        Text codes = text_new(context), notes = text_new(context);
        read_all(context, text, strlen(text), "", &codes);
        bool is_told = strstr(context->error.message, "say which");
        context->budget->host = (Host){.note = keep_note, .note_user = &notes};
        for (size_t format = 0; format < COUNT_OF(formats) && !is_told; format++) {
            text_cut(&notes, 0);
            if (read_all(context, text, strlen(text), formats[format], &codes) != ZM_OK)
                continue;
            if (!notes.length)
                fail_msg("%swas read as %s in silence", text, formats[format]);
            warnings++;
        }
        context->budget->host = (Host){0};
        text_free(&codes);
        text_free(&notes);
    }
    assert_true(warnings > 20);
}

static void the_extension_is_evidence(void **state) {
    const char *ring = "4 4\n2 4\n1 3\n2 4\n1 3\n", *bits = "0 1 0\n1 0 1\n0 1 0\n";
    assert_reads(*state, ring, strlen(ring), "RING.GRAPH.gz", "Cl");
    assert_reads(*state, bits, strlen(bits), "path.mat", "Bg");
    assert_reads(*state, bits, strlen(bits), "path.edgelist", "A_");
    assert_refused(*state, ring, "ring.edges", ZM_BAD_INPUT, "--input counted");
    assert_refused(*state, "5 5\n2 5\n1 3\n2 4\n", "cut.graph", ZM_BAD_INPUT,
                   "not what .graph promises");
    assert_refused(*state, "0 1 0 1\n1 0 1 0\n", "cut.adj", ZM_BAD_INPUT, "only 2 rows");
    assert_refused(*state, "1 2\n", "ring.tgf", ZM_BAD_INPUT, "Trivial Graph Format");
}

/* Only the start of a large file is tried in every format. */
static void a_large_file_is_judged_to_its_end(void **state) {
    enum { ROWS = 20000 };
    Context *context = *state;
    Text text = text_new(context);
    text_format(&text, "%d %d\n", ROWS + 1, ROWS);
    for (int v = 1; v <= ROWS; v++)
        text_format(&text, "1 %d\n", v + 1);
    assert_refused(context, text.bytes, "", ZM_BAD_INPUT, "--input counted");
    text_add(&text, "1 2 3 4\n");
    assert_refused(context, text.bytes, "", ZM_BAD_INPUT, "though 20001 rows follow");
    assert_refused(context, strchr(text.bytes, '\n'), "", ZM_BAD_INPUT,
                   "file:20002: the line has 4");
    text_cut(&text, 0);
    for (int v = 0; v < ROWS; v++)
        text_format(&text, "0%d\n", v + 2);
    assert_refused(context, text.bytes, "", ZM_BAD_INPUT, "one without edges");
    text_free(&text);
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
        {"p edge 3 2\ne 1 2\ne 2 4\n", "file:3: there is no vertex 4"},
        {"p edge 3 2\ne 1 2\ne 2\n", "file:3: 'e 2' should give"},
        {"1: 2\n2: 1\n2: 1\n", "file:3: vertex 2 has a list already"},
        {"0 1 1 0\n1 0 1 0\n1 1 0\n0 0 1 0\n", "file:3: the row has 3 entries"},
        {"0 1 1 0\n1 0 1 0\n1 1 0 1\n", "file:1: the matrix that starts here has 4 columns"},
        {"<graphml>\n<graph>\n<node id='a'/>\n", "the XML is broken"},
        {"<graphml><graph>\n<edge source='a' target='b'/></graph></graphml>", "file:2: the edge"},
        {"<!DOCTYPE g [<!ENTITY a 'b'>]>\n<graphml/>", "file:1: the DOCTYPE has declarations"},
        {"name\tgraph6\npaw\tCx\n", "its graphs in column 2"},
        {"0 1 1 0\n1 0 1 0\n1 1 0 inf\n0 0 1 0\n", "file:3: entry 4 is 'inf'"},
        {"Source,Target,Type\n1,2,Directed\n2,3,\n", "file:3: other rows say Directed"},
        {"node,ab,ac,x\nac,0,1,0\nab,1,0,1\nx,0,1,0\n",
         "file:2: the row is 'ac', but its column is 'ab'"},
        {"0 1 2 3\n1 0 1 inf\n2 1 0 1\n3 inf 1 0\n", "file:2: entry 4 is 'inf'"},
        {"p tw 3 2\n1 2\n", "file:1: the line promises 2 edges, but 1 follow"},
        {"%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 3\n",
         "file:2: the matrix has 2 rows and 3"},
        {"%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n",
         "file:2: the line promises 2"},
        {"[(1, 2),\n(2, 3)\n", "file:1: '[(1, 2),' should be a whole list"},
        {"[]\n", "file:1: the list is empty"},
        {"[()]\n", "file:1: an edge needs two vertices"},
        {"{\"nodes\": [], \"links\": []}\n", "looks like JSON"},
        {"graph [\nnode [\n", "file:3: the file ends before a list"},
        {"graph [ node [ id 1 ] ]\ngraph [\nedge [ source 1 target 2 ] ]\n",
         "file:3: igraph says \"Unknown source"},
        {"graph [\nnode [ id 1 isGroup 1 ] ]\n", "file:2: a group"},
        {"*Vertices 2\n*Edges\n1 3\n", "file:3: '3' should be the number of a vertex"},
        {"*Vertices 2\n1 2\n", "file:1: no *Edges or *Arcs"},
        {"*Vertices 2\n*Matrix\n0 1\n", "file:2: the matrix has 1 rows"},
        {"graph {\na -> b\n}\n", "file:2: Graphviz says \"syntax error near '->'\""},
        {"graph {\n1a -- b\n}\n", "file:2: Graphviz says"},
        {"graph { a -- \"b\n", "cut short"},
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
                                    {"2000000000\n0 1\n", "matrix"},
                                    {"1000000000 1\n2\n1\n", "metis"},
                                    {"%%MatrixMarket\n1000000000 1000000000 1\n", ""},
                                    {"*Vertices 1000000000\n*Edges\n", ""}};
    context->budget->memory_limit = 1 << 20;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(context, cases[i][0], cases[i][1], ZM_LIMIT,
                       "000000000 vertices, and the limit is");
}

/* Its parser keeps a state from file to file, and its messages have a small buffer. */
static void graphviz_recovers_from_a_broken_file(void **state) {
    Text text = text_new(*state), codes = text_new(*state);
    text_add(&text, "graph {} ");
    text_repeat(&text, 'y', 5000);
    assert_refused(*state, text.bytes, "", ZM_BAD_INPUT, "near 'yyy");
    const char *open = "graph { a } /* cut", *whole = "graph { a -- b }";
    read_all(*state, open, strlen(open), "", &codes);
    assert_reads(*state, whole, strlen(whole), "", "A_");
    text_free(&text);
    text_free(&codes);
}

/* Returns NULL unless it misreads one. */
static void *read_every_sample(void *fork) {
    for (const Sample *sample = samples; sample->text; sample++) {
        Text codes = text_new(fork);
        bool is_right =
            read_all(fork, sample->text, strlen(sample->text), sample->options, &codes) == ZM_OK &&
            !strcmp(text_string(&codes), sample->codes);
        text_free(&codes);
        if (!is_right)
            return fork;
    }
    return NULL;
}

/* igraph and Graphviz have global state. */
static void threads_may_read_at_once(void **state) {
    skip_unless(HAS_THREADS);
    Context forks[4];
    pthread_t threads[COUNT_OF(forks)];
    for (size_t i = 0; i < COUNT_OF(forks); i++) {
        context_fork(&forks[i], *state);
        assert_int_equal(pthread_create(&threads[i], NULL, read_every_sample, &forks[i]), 0);
    }
    size_t failures = 0;
    for (size_t i = 0; i < COUNT_OF(forks); i++) {
        void *failed;
        assert_int_equal(pthread_join(threads[i], &failed), 0);
        failures += failed != NULL;
    }
    assert_int_equal(failures, 0);
}

static void a_likely_slip_gets_a_warning(void **state) {
    Context *context = *state;
    const char *const cases[][2] = {
        {"Oslo Bergen\nBergen oslo\n", "'Oslo' and 'oslo' are read as two vertices"},
        {"p edge 3 7\ne 1 2\ne 2 3\n", "file:1: the line promises 7 edges"},
        {"# Directed graph: roads\n1 2\n2 3\n", "file:1: a comment says \"directed\""},
        {"c a digraph\np edge 3 2\ne 1 2\ne 2 3\n", "file:1: a comment says"},
        {"caf\u00e9 a\na cafe\u0301\n", "differ only in Unicode normalisation"},
        {"graph { \u00c5 -- a -- \u212b }", "differ only in Unicode normalisation"},
        {"from,to\nNew York,a\na,New\u00a0York\n", "differ only in Unicode normalisation"},
        {"b a\na \u200bb\n", "'\\xe2\\x80\\x8bb' and 'b' differ only"},
        {"bc a\na b\u200cc\n", "'b\u200cc'"},
        {"graph { b -- a -- b\u200e }", "or invisible characters"},
        {"b\u200cc a\na \xe9\n", ""},
        {"Directed roads\nfrom,to\n1,2\n2,3\n", "file:1: a comment says"},
        {"Directed graph\n1 2\n2 3\n", "file:1: a comment says"},
        {"# Nodes: 4 Edges: 3\n1\t2\n2\t3\n", "file:1: the comment promises more"},
        {"% sym unweighted\n% 3 3 3\n1 2\n2 3\n", "file:2: the comment promises more"},
        {"*Vertices 3\n*Edges 3\n1 2\n2 3\n", "file:2: the line may promise 3"},
        {"# Nodes: 3 Edges: 2\n1\t2\n2\t3\n", ""},
        {"# Undirected, and not directed\n1 2\n2 3\n", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text notes = text_new(context);
        context->budget->host = (Host){.note = keep_note, .note_user = &notes};
        assert_reads(context, cases[i][0], strlen(cases[i][0]), "", "Bg");
        assert_contains(text_string(&notes), cases[i][1]);
        assert_int_equal(!notes.length, !*cases[i][1]);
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

static void a_damaged_file_is_read_or_refused_with_its_place(void **state) {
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
            if (read_all(context, text, size, sample->options, &codes) == ZM_BAD_INPUT &&
                !strchr(sample->options, '.')) {
                const char *message = context->error.message;
                assert_memory_equal(message, "file:", strlen("file:"));
                assert_string_equal(context->error.file, "file");
                assert_int_equal(context->error.line,
                                 strtoull(message + strlen("file:"), NULL, 10));
            }
            text_free(&codes);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_line_end_reads_alike),
        TEST(utf16_reads_alike),
        TEST(gzip_reads_alike),
        TEST(a_doubtful_file_gets_its_readings),
        TEST(naming_the_format_of_a_doubtful_file_gives_a_warning),
        TEST(the_extension_is_evidence),
        TEST(a_large_file_is_judged_to_its_end),
        TEST(graphviz_recovers_from_a_broken_file),
        TEST(a_broken_file_gets_its_line_and_cause),
        TEST(a_billion_vertices_are_refused_before_any_allocation),
        TEST(threads_may_read_at_once),
        TEST(a_likely_slip_gets_a_warning),
        TEST(any_allocation_may_fail),
        TEST(a_damaged_file_is_read_or_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
