#include "graph/formats/igraph_parse.h"

#ifdef IGRAPH_LIBRARY

#include "os/shared_library.h"
#include "os/thread.h"

#include <igraph.h>
#include <setjmp.h>
#include <stdlib.h>

/* igraph's allocator takes no context, so its memory is charged by the byte that it is fed. */
enum { CHARGE_PER_BYTE = 64 };

// clang-format off
#define IGRAPH_FUNCTIONS(X)                                                                        \
    X(igraph_read_graph_gml) X(igraph_ecount) X(igraph_edge)            \
    X(igraph_destroy) X(igraph_set_error_handler) X(igraph_set_warning_handler)                    \
    X(igraph_set_fatal_handler) X(IGRAPH_FINALLY_FREE)
// clang-format on

typedef struct Call {
#define DECLARE(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
    IGRAPH_FUNCTIONS(DECLARE)
    Context *context;
    Slice rest;
    zm_status status;
    char reason[256];
    bool is_out_of_memory;
    jmp_buf escape;
} Call;

/* Debian's igraph is not safe for threads, and its handlers take no argument of ours. */
static Mutex lock;
static Call *current;

static void on_error(const char *reason, const char *file, int line, igraph_error_t error) {
    (void)file, (void)line;
    if (!*current->reason)
        snprintf(current->reason, sizeof current->reason, "%s", reason);
    current->is_out_of_memory |= error == IGRAPH_ENOMEM;
    current->IGRAPH_FINALLY_FREE();
}

/* The warnings are of attributes, which we do not read. */
static void on_warning(const char *reason, const char *file, int line) {
    (void)reason, (void)file, (void)line;
}

static void on_fatal(const char *reason, const char *file, int line) {
    on_error(reason, file, line, IGRAPH_FAILURE);
    longjmp(current->escape, 1);
}

static ssize_t give_bytes(void *user, char *bytes, size_t size) {
    Call *call = user;
    if (call->status != ZM_OK || (call->status = context_poll(call->context)) != ZM_OK)
        return 0;
    size = size < call->rest.length ? size : call->rest.length;
    memcpy(bytes, call->rest.start, size);
    call->rest = slice_from(call->rest, size);
    return (ssize_t)size;
}

static bool parse(Call *call, FILE *file, Edges *out) {
    igraph_t graph;
    if (setjmp(call->escape))
        return false;
    if (call->igraph_read_graph_gml(&graph, file) != IGRAPH_SUCCESS)
        return false;
    for (igraph_integer_t i = 0, from, to; i < call->igraph_ecount(&graph); i++) {
        call->igraph_edge(&graph, i, &from, &to);
        edges_add(out, (uint32_t)from, (uint32_t)to);
    }
    call->igraph_destroy(&graph);
    return true;
}

/* The host may use igraph too, so its handlers are put back. */
static bool parse_alone(Call *call, FILE *file, Edges *out) {
    mutex_lock(&lock);
    current = call;
    igraph_error_handler_t *error = call->igraph_set_error_handler(on_error);
    igraph_warning_handler_t *warning = call->igraph_set_warning_handler(on_warning);
    igraph_fatal_handler_t *fatal = call->igraph_set_fatal_handler(on_fatal);
    bool parsed = parse(call, file, out);
    call->igraph_set_error_handler(error);
    call->igraph_set_warning_handler(warning);
    call->igraph_set_fatal_handler(fatal);
    current = NULL;
    mutex_unlock(&lock);
    return parsed;
}

/* A reason is like "Duplicate node id in GML file, line 7.", and more may follow the number. */
static zm_status explain(const Parser *parser, Call *call, uint64_t line) {
    if (call->is_out_of_memory)
        return fail_limit(parser->context, "the system has no memory left to read the graph");
    char *place = strstr(call->reason, ", line "), *after = call->reason + strlen(call->reason);
    if (place) {
        line += strtoull(place + strlen(", line "), &after, 10) - 1;
        *place = '\0';
    }
    return fail_at(parser, line, "igraph says \"%s%s\": mend the line, or export the graph again",
                   call->reason, after);
}

zm_status parse_with_igraph(const Parser *parser, Slice text, uint64_t line, double bytes,
                            Edges *out) {
#define LOCATE(name) SYMBOL(name, offsetof(Call, name), false),
    static const Symbol symbols[] = {IGRAPH_FUNCTIONS(LOCATE)};
    Context *context = parser->context;
    Call call = {.context = context, .rest = text};
    if (shared_library_load(context, IGRAPH_LIBRARY, symbols, COUNT_OF(symbols), &call) != ZM_OK)
        return fail_limit_in_file(context, reader_name(parser->reader), 0,
                                  "reading GML needs igraph (%s): install it",
                                  context->error.message);
    bytes += (double)CHARGE_PER_BYTE * (double)text.length;
    TRY(memory_require(context, bytes, "reading the graph"));
    TRY(memory_charge(context, (size_t)bytes));
    FILE *file = fopencookie(&call, "r", (cookie_io_functions_t){.read = give_bytes});
    call.is_out_of_memory = !file;
    bool parsed = file && parse_alone(&call, file, out);
    if (file)
        fclose(file);
    memory_refund(context, (size_t)bytes);
    TRY(call.status);
    return !parsed ? explain(parser, &call, line) : out->failed ? ZM_LIMIT : ZM_OK;
}

#else

zm_status parse_with_igraph(const Parser *parser, Slice text, uint64_t line, double bytes,
                            Edges *out) {
    (void)text, (void)line, (void)bytes, (void)out;
    return fail_limit_in_file(
        parser->context, reader_name(parser->reader), 0,
        "reading GML needs igraph: install libigraph-dev, and build Zermelo again");
}

#endif
