/* Turns the graphs of a piece into rows, or into a census. */
#include "verbs/cops/cops.h"

#include "graph/formats/graph6.h"

#include <inttypes.h>

/* A graph of more vertices may take long enough for a person to be waiting for the row before. */
enum { QUICK_ORDER = 32 };

/* A graph with what its file says of it. */
typedef struct Entry {
    const Graph *graph;
    Slice name;
    bool name_is_graph6;
    bool is_described; /* text says how it was read */
} Entry;

/* In a desk's `rows`, before the graph's name and a NUL. */
typedef struct RowHead {
    uint32_t order;
    CopsNumbers numbers;
} RowHead;

zm_status desk_open(Desk *desk, Context *context, const CopsPlan *plan, const TinyTable *tiny) {
    *desk = (Desk){.context = context, .plan = plan, .tiny = tiny, .many.context = context};
    desk->printed = desk->rows = desk->name = text_new(context);
    return plan->where ? expr_compile(context, "--where", plan->where, cops_cell_names, CELL_COUNT,
                                      &desk->where)
                       : ZM_OK;
}

void desk_free(Desk *desk) {
    if (!desk->context)
        return;
    if (desk->where)
        expr_free(desk->where);
    text_free(&desk->printed);
    text_free(&desk->rows);
    text_free(&desk->name);
    summary_free(&desk->many);
}

zm_status desk_status(const Desk *desk) {
    return desk->printed.failed || desk->rows.failed || desk->name.failed ? ZM_LIMIT : ZM_OK;
}

static void fill_cells(Value cells[CELL_COUNT], const char *name, const RowHead *row) {
    cells[CELL_GRAPH] = value_text(name);
    cells[CELL_ORDER] = value_integer(row->order);
    cells[CELL_COPS] = value_integer(row->numbers.cops);
    cells[CELL_CAPTURE] = value_integer(row->numbers.capture);
    cells[CELL_THROTTLING] = value_integer(row->numbers.throttling);
}

static void fill_columns(const CopsPlan *plan, Value *columns, const char *name,
                         const RowHead *row) {
    Value cells[CELL_COUNT];
    fill_cells(cells, name, row);
    for (size_t i = 0; i < plan->columns.count; i++)
        columns[i] = cells[plan->cells[i]];
}

static bool needs_search(unsigned cells) { return cells >> CELL_COPS != 0; }

static zm_status search(Desk *desk, const Graph *graph, unsigned cells, CopsNumbers *out) {
    unsigned wanted = (cells >> CELL_CAPTURE & 1 ? COPS_WANT_CAPTURE : 0) |
                      (cells >> CELL_THROTTLING & 1 ? COPS_WANT_THROTTLING : 0);
    return needs_search(cells) ? cops_number(desk->solver, graph, wanted, out) : ZM_OK;
}

static zm_status passes_filter(Desk *desk, const Entry *entry, const RowHead *row, bool *passes) {
    if (desk->plan->tested >> CELL_GRAPH & 1) {
        text_cut(&desk->name, 0);
        text_add_bytes(&desk->name, entry->name.start, entry->name.length);
        TRY(text_status(&desk->name));
    }
    Value cells[CELL_COUNT];
    fill_cells(cells, text_string(&desk->name), row);
    zm_status status = expr_truth(desk->where, cells, passes);
    desk->where_failed = status == ZM_BAD_INPUT;
    return status;
}

/* What only the row shows is found after the filter, unless that would repeat a long search. */
static zm_status search_and_filter(Desk *desk, const Entry *entry, RowHead *row, bool *passes) {
    const CopsPlan *plan = desk->plan;
    unsigned first = plan->tested;
    if (needs_search(first) && row->order > TINY_ORDER)
        first |= plan->shown;
    TRY(search(desk, entry->graph, first, &row->numbers));
    TRY(passes_filter(desk, entry, row, passes));
    return *passes && needs_search(plan->shown & ~first)
               ? search(desk, entry->graph, plan->shown, &row->numbers)
               : ZM_OK;
}

static zm_status describe(Desk *desk, const char *name, const Graph *graph) {
    text_cut(&desk->name, 0);
    text_format(&desk->name, "%s (", name);
    graph_describe(&desk->name, graph);
    text_add_char(&desk->name, ')');
    return text_status(&desk->name);
}

static zm_status print_row(Desk *desk, const Entry *entry, const RowHead *row) {
    const CopsPlan *plan = desk->plan;
    if (!plan->reports_rows)
        text_cut(&desk->rows, 0);
    text_add_bytes(&desk->rows, row, sizeof *row);
    size_t name_at = desk->rows.length;
    text_add_bytes(&desk->rows, entry->name.start, entry->name.length);
    text_add_char(&desk->rows, '\0');
    TRY(text_status(&desk->rows));
    if (plan->columns.format != FORMAT_GRAPH6) {
        Value columns[CELL_COUNT];
        const char *name = desk->rows.bytes + name_at;
        if (entry->is_described && plan->columns.format == FORMAT_TEXT) {
            TRY(describe(desk, name, entry->graph));
            name = desk->name.bytes;
        }
        fill_columns(plan, columns, name, row);
        columns_row(&plan->columns, columns, &desk->printed);
        return text_status(&desk->printed);
    }
    if (entry->name_is_graph6)
        text_add_bytes(&desk->printed, entry->name.start, entry->name.length);
    else
        graph6_encode(&desk->printed, entry->graph);
    text_add_char(&desk->printed, '\n');
    return text_status(&desk->printed);
}

static inline zm_status solve_entry(Desk *desk, const Entry *entry) {
    RowHead row = {.order = entry->graph->order};
    bool passes = true;
    TRY(desk->where ? search_and_filter(desk, entry, &row, &passes)
                    : search(desk, entry->graph, desk->plan->shown, &row.numbers));
    if (!passes)
        return ZM_OK;
    if (!desk->plan->counts)
        return print_row(desk, entry, &row);
    if (row.numbers.cops >= FEW_COPS)
        return summary_add(&desk->many, row.numbers.cops, 1);
    desk->few[row.numbers.cops]++;
    return ZM_OK;
}

static Slice next_line(const Piece *piece) {
    const char *start = piece->lines.text.bytes + piece->next;
    const char *end = memchr(start, '\n', piece->lines.text.length - piece->next);
    return (Slice){start, (size_t)(end - start)};
}

void piece_skip(Piece *piece) {
    piece->next += piece->line ? next_line(piece).length + 1 : 1;
    piece->line += piece->line > 0;
}

/* Solves the lines ahead that are bare graph6 of a tiny graph, which is all of a census. */
static zm_status solve_tiny_lines(Desk *desk, Piece *piece) {
    Graph graph = {0};
    Entry entry = {.graph = &graph, .name_is_graph6 = true};
    const char *text = piece->lines.text.bytes;
    size_t at = piece->next, end = piece->lines.text.length;
    uint64_t line = piece->line;
    zm_status status = ZM_OK;
    for (; at < end; at += entry.name.length + 1, line++) {
        entry.name = (Slice){text + at, tiny_decode(desk->tiny, text + at, &graph)};
        if (!entry.name.length || (status = solve_entry(desk, &entry)) != ZM_OK)
            break;
    }
    piece->next = at;
    piece->line = line;
    return status;
}

/* The rows of a census are not described. */
static bool is_lone_code(const Piece *piece) {
    return piece->is_whole_file && piece->lines.count == 1 && piece->fault == ZM_OK;
}

static zm_status solve_line(Desk *desk, const Piece *piece, uint32_t *order) {
    CodeLine line = code_line_split(next_line(piece));
    if (!line.code.length)
        return ZM_OK;
    Graph graph;
    TRY(code_line_decode(desk->context, line.code, desk->plan->reading.direction, &graph));
    *order = graph.order;
    zm_status status = solve_entry(desk, &(Entry){.graph = &graph,
                                                  .name = line.name.length ? line.name : line.code,
                                                  .is_described = is_lone_code(piece)});
    graph_free(desk->context, &graph);
    return status;
}

static zm_status solve_graph(Desk *desk, const Graph *graph, uint32_t *order) {
    *order = graph->order;
    return solve_entry(desk, &(Entry){.graph = graph,
                                      .name = slice_of(graph->name),
                                      .is_described = graph->format != NULL});
}

static zm_status solve_some(Desk *desk, Piece *piece, bool pauses) {
    const CopsPlan *plan = desk->plan;
    TRY(cops_solver_new(desk->context, &plan->variant, plan->shortcuts, &desk->solver));
    for (uint32_t order = 0; !pauses || order <= QUICK_ORDER; piece_skip(piece)) {
        if (piece->line && !is_lone_code(piece))
            TRY(solve_tiny_lines(desk, piece));
        if (piece_is_solved(piece))
            break;
        TRY(context_poll(desk->context));
        TRY(piece->line ? solve_line(desk, piece, &order)
                        : solve_graph(desk, &piece->graphs.items[piece->next], &order));
    }
    return ZM_OK;
}

zm_status desk_solve(Desk *desk, Piece *piece, bool pauses) {
    zm_status status = solve_some(desk, piece, pauses);
    if (desk->solver)
        cops_solver_free(desk->solver);
    desk->solver = NULL;
    if (status == ZM_OK || piece_is_solved(piece))
        return status;
    if (piece->line)
        context_amend(desk->context, "%s:%" PRIu64 ": %s", piece->file, piece->line,
                      desk->context->error.message);
    else
        context_amend(desk->context, "%s: %s", piece->graphs.items[piece->next].name,
                      desk->context->error.message);
    return status;
}

static zm_status report_rows(Desk *desk, Output *output) {
    const Columns *columns = &desk->plan->columns;
    Value cells[CELL_COUNT];
    for (size_t at = 0; at < desk->rows.length;) {
        RowHead row;
        memcpy(&row, desk->rows.bytes + at, sizeof row);
        const char *name = desk->rows.bytes + at + sizeof row;
        at += sizeof row + strlen(name) + 1;
        fill_columns(desk->plan, cells, name, &row);
        TRY(output_show(output, columns->names, cells, columns->count));
        if (at == desk->rows.length)
            TRY(output_keep(output, columns->names, cells, columns->count));
    }
    return ZM_OK;
}

zm_status desk_report(Desk *desk, Question *question) {
    text_add_bytes(&question->output.text, desk->printed.bytes, desk->printed.length);
    text_cut(&desk->printed, 0);
    TRY(report_rows(desk, &question->output));
    text_cut(&desk->rows, 0);
    for (int64_t cops = 0; cops < FEW_COPS; cops++)
        if (desk->few[cops])
            TRY(summary_add(&question->summary, cops, desk->few[cops]));
    memset(desk->few, 0, sizeof desk->few);
    for (size_t i = 0; i < desk->many.count; i++)
        TRY(summary_add_big(&question->summary, desk->many.totals[i].key,
                            desk->many.totals[i].amount));
    summary_free(&desk->many);
    return text_status(&question->output.text);
}
