/* Turns the graphs of a piece into rows, or into a census. */
#include "verbs/cops/cops.h"

#include "base/escape.h"
#include "graph/formats/graph6.h"

/* A graph of more vertices may take long enough for a person to be waiting for the row before. */
enum { QUICK_ORDER = 32 };

/* A graph with what its file says of it. */
typedef struct Entry {
    const Graph *graph;
    Slice name;
    bool name_is_graph6;
    bool is_described; /* text says how it was read */
} Entry;

/* In a worker's `rows`, before the graph's name and a NUL. */
typedef struct RowHead {
    uint32_t order;
    CopsNumbers numbers;
} RowHead;

zm_status census_worker_open(CensusWorker *worker, Context *context, const CopsPlan *plan,
                             const TinyTable *tiny) {
    *worker =
        (CensusWorker){.context = context, .plan = plan, .tiny = tiny, .many.context = context};
    worker->printed = worker->rows = worker->name = text_new(context);
    return plan->where ? expr_compile(context, "--where", plan->where, cops_cell_names, CELL_COUNT,
                                      &worker->where)
                       : ZM_OK;
}

void census_worker_free(CensusWorker *worker) {
    expr_free(worker->where);
    text_free(&worker->printed);
    text_free(&worker->rows);
    text_free(&worker->name);
    summary_free(&worker->many);
}

zm_status census_worker_status(const CensusWorker *worker) {
    return worker->printed.failed || worker->rows.failed || worker->name.failed ? ZM_LIMIT : ZM_OK;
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

static zm_status search(CensusWorker *worker, const Graph *graph, unsigned cells,
                        CopsNumbers *out) {
    unsigned wanted = (cells >> CELL_CAPTURE & 1 ? COPS_WANT_CAPTURE : 0) |
                      (cells >> CELL_THROTTLING & 1 ? COPS_WANT_THROTTLING : 0);
    return needs_search(cells) ? cops_number(worker->solver, graph, wanted, out) : ZM_OK;
}

static zm_status passes_filter(CensusWorker *worker, const Entry *entry, const RowHead *row,
                               bool *passes) {
    if (worker->plan->tested >> CELL_GRAPH & 1) {
        text_cut(&worker->name, 0);
        text_add_bytes(&worker->name, entry->name.start, entry->name.length);
        TRY(text_status(&worker->name));
    }
    Value cells[CELL_COUNT];
    fill_cells(cells, text_string(&worker->name), row);
    zm_status status = expr_truth(worker->where, cells, passes);
    worker->where_failed = status == ZM_BAD_INPUT;
    return status;
}

/* What only the row shows is found after the filter, unless that would repeat a long search. */
static zm_status search_and_filter(CensusWorker *worker, const Entry *entry, RowHead *row,
                                   bool *passes) {
    const CopsPlan *plan = worker->plan;
    unsigned first = plan->tested;
    if (needs_search(first) && row->order > TINY_ORDER)
        first |= plan->shown;
    TRY(search(worker, entry->graph, first, &row->numbers));
    TRY(passes_filter(worker, entry, row, passes));
    return *passes && needs_search(plan->shown & ~first)
               ? search(worker, entry->graph, plan->shown, &row->numbers)
               : ZM_OK;
}

static zm_status describe(CensusWorker *worker, const char *name, const Graph *graph) {
    text_cut(&worker->name, 0);
    text_format(&worker->name, "%s (", name);
    graph_describe(&worker->name, graph);
    text_add_char(&worker->name, ')');
    return text_status(&worker->name);
}

static zm_status print_row(CensusWorker *worker, const Entry *entry, const RowHead *row) {
    const CopsPlan *plan = worker->plan;
    if (!plan->reports_rows)
        text_cut(&worker->rows, 0);
    text_add_bytes(&worker->rows, row, sizeof *row);
    size_t name_at = worker->rows.length;
    text_add_bytes(&worker->rows, entry->name.start, entry->name.length);
    text_add_char(&worker->rows, '\0');
    TRY(text_status(&worker->rows));
    if (plan->columns.format != FORMAT_GRAPH6) {
        Value columns[CELL_COUNT];
        const char *name = worker->rows.bytes + name_at;
        if (entry->is_described && plan->columns.format == FORMAT_TEXT) {
            TRY(describe(worker, name, entry->graph));
            name = worker->name.bytes;
        }
        fill_columns(plan, columns, name, row);
        columns_row(&plan->columns, columns, &worker->printed);
        return text_status(&worker->printed);
    }
    if (entry->name_is_graph6)
        text_add_bytes(&worker->printed, entry->name.start, entry->name.length);
    else
        graph6_encode(&worker->printed, entry->graph);
    text_add_char(&worker->printed, '\n');
    return text_status(&worker->printed);
}

static inline zm_status solve_entry(CensusWorker *worker, const Entry *entry) {
    RowHead row = {.order = entry->graph->order};
    bool passes = true;
    TRY(worker->where ? search_and_filter(worker, entry, &row, &passes)
                      : search(worker, entry->graph, worker->plan->shown, &row.numbers));
    if (!passes)
        return ZM_OK;
    if (!worker->plan->counts)
        return print_row(worker, entry, &row);
    if (row.numbers.cops >= FEW_COPS)
        return summary_add(&worker->many, row.numbers.cops, 1);
    worker->few[row.numbers.cops]++;
    return ZM_OK;
}

/* Solves the lines ahead that are bare graph6 of a tiny graph, which is all of a census. */
static zm_status solve_tiny_lines(CensusWorker *worker, Piece *piece) {
    Graph graph = {0};
    Entry entry = {.graph = &graph, .name_is_graph6 = true};
    const char *text = piece->lines.text.bytes;
    size_t at = piece->next, end = piece->lines.text.length;
    uint64_t line = piece->line;
    zm_status status = ZM_OK;
    for (; at < end; at += entry.name.length + 1, line++) {
        entry.name = (Slice){text + at, tiny_decode(worker->tiny, text + at, &graph)};
        if (!entry.name.length || (status = solve_entry(worker, &entry)) != ZM_OK)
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

static zm_status solve_line(CensusWorker *worker, const Piece *piece, uint32_t *order) {
    CodeLine line = code_line_split(piece_line(piece));
    if (!line.code.length)
        return ZM_OK;
    Graph graph;
    TRY(code_line_decode(worker->context, line.code, worker->plan->reading.direction, &graph));
    *order = graph.order;
    zm_status status =
        solve_entry(worker, &(Entry){.graph = &graph,
                                     .name = line.name.length ? line.name : line.code,
                                     .is_described = is_lone_code(piece)});
    graph_free(worker->context, &graph);
    return status;
}

static zm_status solve_graph(CensusWorker *worker, const Graph *graph, uint32_t *order) {
    *order = graph->order;
    return solve_entry(worker, &(Entry){.graph = graph,
                                        .name = slice_of(graph->name),
                                        .is_described = graph->format != NULL});
}

static zm_status solve_some(CensusWorker *worker, Piece *piece, bool pauses) {
    const CopsPlan *plan = worker->plan;
    TRY(cops_solver_new(worker->context, &plan->variant, plan->shortcuts, &worker->solver));
    for (uint32_t order = 0; !pauses || order <= QUICK_ORDER; piece_skip(piece)) {
        if (piece->line && !is_lone_code(piece))
            TRY(solve_tiny_lines(worker, piece));
        if (piece_is_solved(piece))
            break;
        TRY(context_poll(worker->context));
        TRY(piece->line ? solve_line(worker, piece, &order)
                        : solve_graph(worker, &piece->graphs.items[piece->next], &order));
    }
    return ZM_OK;
}

zm_status census_worker_solve(CensusWorker *worker, Piece *piece, bool pauses) {
    zm_status status = solve_some(worker, piece, pauses);
    cops_solver_free(worker->solver);
    worker->solver = NULL;
    if (status == ZM_OK || piece_is_solved(piece))
        return status;
    if (piece->line) {
        context_locate(worker->context, piece->file, piece->line);
        return status;
    }
    /* A long code as the name would leave no room for the cause. */
    const char *name = piece->graphs.items[piece->next].name;
    size_t length = strlen(name);
    context_amend(worker->context, "%s: %s",
                  length > MESSAGE_SIZE / 8 ? excerpt(name, length).text : name,
                  worker->context->error.message);
    return status;
}

static zm_status report_rows(CensusWorker *worker, Output *output) {
    const Columns *columns = &worker->plan->columns;
    Value cells[CELL_COUNT];
    for (size_t at = 0; at < worker->rows.length;) {
        RowHead row;
        memcpy(&row, worker->rows.bytes + at, sizeof row);
        const char *name = worker->rows.bytes + at + sizeof row;
        at += sizeof row + strlen(name) + 1;
        fill_columns(worker->plan, cells, name, &row);
        TRY(output_show(output, columns->names, cells, columns->count));
        if (at == worker->rows.length)
            TRY(output_keep(output, columns->names, cells, columns->count));
    }
    return ZM_OK;
}

zm_status census_worker_report(CensusWorker *worker, Question *question) {
    text_add_bytes(&question->output.text, worker->printed.bytes, worker->printed.length);
    text_cut(&worker->printed, 0);
    TRY(report_rows(worker, &question->output));
    text_cut(&worker->rows, 0);
    for (int64_t cops = 0; cops < FEW_COPS; cops++)
        if (worker->few[cops])
            TRY(summary_add(&question->summary, cops, worker->few[cops]));
    memset(worker->few, 0, sizeof worker->few);
    for (size_t i = 0; i < worker->many.count; i++)
        TRY(summary_add_big(&question->summary, worker->many.totals[i].key,
                            worker->many.totals[i].amount));
    summary_free(&worker->many);
    return text_status(&question->output.text);
}
