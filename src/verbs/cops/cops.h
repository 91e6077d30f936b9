/* The parts of the verb cops: the input is cut into pieces, any thread solves a piece, and the
 * calling thread prints the results in order. */
#pragma once

#include "engines/cops/cops_solver.h"
#include "expr/expr.h"
#include "graph/pieces.h"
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

/* Whether the results are whole. They are not if there was no memory to write them. */
zm_status census_worker_status(const CensusWorker *worker);

/* Moves the results to the question's output and summary. */
zm_status census_worker_report(CensusWorker *worker, Question *question);

/* Solves and prints every graph of the operands. */
zm_status cops_stream(Question *question, const CopsPlan *plan);
