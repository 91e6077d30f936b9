/* The parts of the verb cops: the input is cut into pieces, any thread solves a piece, and the
 * calling thread prints the results in order. */
#pragma once

#include "engines/cops/cops_solver.h"
#include "expr/expr.h"
#include "graph/formats/tiny.h"
#include "graph/stream.h"
#include "question/question.h"

typedef enum CopsCell {
    CELL_GRAPH,
    CELL_ORDER,
    CELL_COPS,
    CELL_CAPTURE,
    CELL_THROTTLING,
    CELL_COUNT
} CopsCell;

extern const char *const cops_cell_names[CELL_COUNT];

/* The summary counts the graphs of each cop number, and under these keys those that were skipped.
 * Its best text tells why the first was. */
enum { SKIPPED_BROKEN = -1, SKIPPED_TOO_LARGE = -2 };

/* What the options ask of each graph. No thread changes it. */
typedef struct CopsPlan {
    GraphReading reading;
    CopsVariant variant;
    CopsShortcuts shortcuts;
    const char *where; /* or NULL */
    bool counts, keeps_going, reports_rows;
    unsigned shown, tested; /* a bit for each cell that is printed, and that --where reads */
    Columns columns;
    CopsCell cells[CELL_COUNT]; /* of the columns */
    const char *names[CELL_COUNT];
} CopsPlan;

/* Graphs that follow each other in one file, as lines of codes or else already read. */
typedef struct Piece {
    const char *file;
    CodeLines lines;
    Graphs graphs;
    bool is_whole_file;
    bool ends_pipe;  /* it is the last, and its writer may have been killed */
    zm_status fault; /* of what follows the graphs in the file, */
    Error error;     /* and why */

    /* The first graph that is not yet solved. */
    size_t next;   /* a byte of the lines, or an index of the graphs */
    uint64_t line; /* its line, or 0 among the graphs */
} Piece;

/* The operands, or standard input if there is none. */
typedef struct CopsInput {
    Context *context;
    GraphReading reading;
    const char *const *words;
    size_t word_count, opened;
    GraphStream *stream;
    bool gave_any; /* from the stream */
} CopsInput;

/* Replaces the piece, which starts as zero bytes, by the next. Returns false after the last. Where
 * a piece ends depends on the input alone. Shards and checkpoints store that, so it is fixed. */
bool cops_input_take(CopsInput *input, Piece *piece);
void piece_free(Context *context, Piece *piece);

/* A hash of the piece's graphs. Without `with_names`, a file may have been renamed. */
uint64_t piece_digest(const Piece *piece, bool with_names);

/* The order of its largest graph, and how many graphs it has. */
uint32_t piece_largest(const Piece *piece);
uint64_t piece_size(const Piece *piece);

static inline bool piece_is_solved(const Piece *piece) {
    return piece->next == (piece->line ? piece->lines.text.length : piece->graphs.count);
}

enum { FEW_COPS = 32 };

/* Solves pieces in one context, and holds the results until they are taken. */
typedef struct CensusWorker {
    Context *context;
    const CopsPlan *plan;
    const TinyTable *tiny;
    Expr *where;
    bool where_failed;  /* which is no fault of one graph, to be skipped */
    CopsSolver *solver; /* within census_worker_solve */

    Text printed;
    Text rows;              /* for census_worker_report: the last row, or all with `reports_rows` */
    uint64_t few[FEW_COPS]; /* a census, */
    Summary many;           /* and its rare larger cop numbers */
    Text name;
} CensusWorker;

/* Free it whatever the status. */
zm_status census_worker_open(CensusWorker *worker, Context *context, const CopsPlan *plan,
                             const TinyTable *tiny);
void census_worker_free(CensusWorker *worker);

/* Goes on with the piece, to its end or past one graph that is worth printing at once. It stops
 * before a graph that fails. Afterwards it holds no memory of the search. */
zm_status census_worker_solve(CensusWorker *worker, Piece *piece, bool pauses);

/* Goes past the graph that failed. */
void piece_skip(Piece *piece);

/* Whether the results are whole. They are not if there was no memory to write them. */
zm_status census_worker_status(const CensusWorker *worker);

/* Moves the results to the question's output and summary. */
zm_status census_worker_report(CensusWorker *worker, Question *question);

/* Solves and prints every graph of the operands. */
zm_status cops_stream(Question *question, const CopsPlan *plan);
