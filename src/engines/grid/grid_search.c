/* After round k, for each chaser's cell c:
 *
 *     safe[c]     the runner's cells on which he survives k jumps, with the chaser on c to move
 *     escapes[c]  the same with the runner to move: safe[c], spread by the runner's reach
 *
 * The next round's safe[c] is the meet of escapes[d] over the cells d within the chaser's reach.
 * A pass does one of the chaser's strides, from one layer of boards into the other. The last pass
 * of a round narrows safe[c] instead, and spreads it at once while it is in the cache.
 *
 * The sets only shrink, so a board that did not change has nothing new to give. A layer holds only
 * the boards that did, and a pass visits only the box around them. */
#include "engines/grid/grid_search.h"

#include "base/memory.h"
#include "parallel/team.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_WORDS = 8,
    WORDS_PER_THREAD = 1 << 13, /* with fewer, barriers cost more than a thread saves */
    WORDS_PER_POLL = 1 << 16,
    SHARES_PER_THREAD = 16
};

/* A thread's own boards. Each of those for spreading lies between two that stay empty. */
typedef enum Scratch {
    SCRATCH_SPREAD = 1,
    SCRATCH_SPREAD_NEXT = 3,
    SCRATCH_MET = 5,
    SCRATCH_SPARE,
    SCRATCH_IMAGES, /* one for each mirror */
    SCRATCH_COUNT = SCRATCH_IMAGES + MIRROR_COUNT
} Scratch;

/* The chaser's cells from `low` to `high`, both included. */
typedef struct GridBox {
    GridCell low, high;
} GridBox;

/* What a pass did. */
typedef struct Report {
    GridBox written;
    GridCell start; /* the first from which every runner is now caught, in the grid's coordinates */
    int64_t boards;
} Report;

static const Report no_report = {{{INT64_MAX, INT64_MAX}, {-1, -1}}, {INT64_MAX, INT64_MAX}, 0};

typedef struct Layer {
    uint64_t *boards;
    int64_t *written_in; /* the pass that last wrote each */
    Report *reports;     /* of that pass, from each thread */
    atomic_size_t taken; /* cells of that pass that threads have claimed */
} Layer;

typedef struct GridSearch {
    const Layout *layout;
    GridRecorder *record;
    void *user;
    size_t stride_count, spread_count;
    Stride strides[MAX_STEPS];
    Spread spreads[MAX_STEPS];
    uint64_t *all_cells, *safe, *scratch;
    Layer layers[2];
    GridResult result;
} GridSearch;

/* One thread's view of a pass. */
typedef struct Pass {
    GridSearch *search;
    const Member *member;
    uint64_t *scratch;
    int64_t number, round;
    const Stride *stride;
    bool ends_round;
    Layer *from, *to;
    Report report;
    size_t unpolled_words;
} Pass;

static void box_include(GridBox *box, GridBox other) {
    box->low = (GridCell){least(box->low.x, other.low.x), least(box->low.y, other.low.y)};
    box->high = (GridCell){most(box->high.x, other.high.x), most(box->high.y, other.high.y)};
}

/* A cell's mirror image is no nearer than the cell, so the box needs no folding. */
static GridBox box_widen(const Layout *layout, GridBox box, GridCell by) {
    GridCell last = {layout->quarter.x - 1, layout->quarter.y - 1};
    return (GridBox){{most(box.low.x - by.x, 0), most(box.low.y - by.y, 0)},
                     {least(box.high.x + by.x, last.x), least(box.high.y + by.y, last.y)}};
}

static void report_start(Report *report, GridCell start) {
    if (start.x < report->start.x || (start.x == report->start.x && start.y < report->start.y))
        report->start = start;
}

/* Whole cache lines, with room for a word's spill on each side. */
static size_t scratch_words(size_t words) { return (words / LINE_WORDS + 2) * LINE_WORDS; }

static uint64_t *scratch_board(const Pass *pass, size_t which) {
    return pass->scratch + which * scratch_words(pass->search->layout->words);
}

/* As gather, where the stride stays within the quarter. Most cells are such. */
static size_t gather_inside(const Pass *pass, GridCell chaser,
                            const uint64_t *boards[MAX_OFFSETS]) {
    const Stride *stride = pass->stride;
    size_t own = layout_board(pass->search->layout, chaser), words = pass->search->layout->words;
    const int64_t *written_in = pass->from->written_in + own;
    const uint64_t *board = pass->from->boards + own * words;
    size_t count = 0;
    for (size_t i = 0; i < stride->count; i++) {
        boards[count] = board + stride->boards[i] * (ptrdiff_t)words;
        count += written_in[stride->boards[i]] == pass->number - 1;
    }
    return count;
}

/* As gather, from any cell. The boards behind the same mirror are met first, so that one image
 * serves them all. */
static size_t gather_near_edge(const Pass *pass, GridCell chaser,
                               const uint64_t *boards[MAX_OFFSETS]) {
    const Layout *layout = pass->search->layout;
    const uint64_t *behind[MIRROR_COUNT][MAX_OFFSETS];
    size_t count = 0, counts[MIRROR_COUNT] = {0};
    for (size_t i = 0; i < pass->stride->count; i++) {
        GridCell cell = {chaser.x + pass->stride->offsets[i].x,
                         chaser.y + pass->stride->offsets[i].y};
        if (cell.x < 0 || cell.x >= layout->rows || cell.y < 0 || cell.y >= layout->columns)
            continue;
        Mirror mirror = layout_mirror_of(layout, cell);
        size_t board = layout_board(layout, layout_reflect(layout, mirror, cell));
        if (pass->from->written_in[board] != pass->number - 1)
            continue;
        if (mirror)
            behind[mirror][counts[mirror]++] = pass->from->boards + board * layout->words;
        else
            boards[count++] = pass->from->boards + board * layout->words;
    }
    for (Mirror mirror = MIRROR_ROWS; mirror < MIRROR_COUNT; mirror++) {
        if (!counts[mirror])
            continue;
        uint64_t *met = scratch_board(pass, SCRATCH_MET);
        uint64_t *image = scratch_board(pass, SCRATCH_IMAGES + mirror);
        layout->kernel->meet(met, behind[mirror], counts[mirror], layout->words);
        layout_mirror(layout, mirror, image, met, scratch_board(pass, SCRATCH_SPARE));
        boards[count++] = image;
    }
    return count;
}

/* Lists the changed boards that are one stride from the chaser, and returns their number. */
static size_t gather(const Pass *pass, GridCell chaser, const uint64_t *boards[MAX_OFFSETS]) {
    GridCell quarter = pass->search->layout->quarter, extent = pass->stride->extent;
    bool inside = chaser.x >= extent.x && chaser.x + extent.x < quarter.x && chaser.y >= extent.y &&
                  chaser.y + extent.y < quarter.y;
    return inside ? gather_inside(pass, chaser, boards) : gather_near_edge(pass, chaser, boards);
}

/* Steps past the last row leave stray bits there. They stand for cells of a taller board, so they
 * bring back no cell that is out of reach, and `safe` never has them. */
static void spread_by_reach(const Pass *pass, uint64_t *escapes, const uint64_t *safe) {
    const GridSearch *search = pass->search;
    size_t words = search->layout->words, steps = search->spread_count;
    uint64_t *in = steps ? scratch_board(pass, SCRATCH_SPREAD) : escapes;
    uint64_t *spare = scratch_board(pass, SCRATCH_SPREAD_NEXT);
    memcpy(in, safe, words * sizeof *in);
    for (size_t i = 0; i < steps; i++) {
        uint64_t *out = i + 1 == steps ? escapes : spare;
        search->layout->kernel->spread(out, in, &search->spreads[i], words);
        spare = in;
        in = out;
    }
}

/* Before any jump every cell is safe, and a jump catches just the runner that it lands on. */
static void begin_cell(const Pass *pass, GridCell chaser, uint64_t *safe, uint64_t *escapes) {
    const Layout *layout = pass->search->layout;
    size_t bit = layout_bit(layout, chaser);
    memcpy(safe, pass->search->all_cells, layout->words * sizeof *safe);
    memcpy(escapes, safe, layout->words * sizeof *safe);
    escapes[bit / 64] &= ~(UINT64_C(1) << bit % 64);
}

/* Returns whether it wrote `out`. */
static bool advance_cell(Pass *pass, GridCell chaser, uint64_t *safe, uint64_t *out) {
    const GridSearch *search = pass->search;
    const Layout *layout = search->layout;
    const uint64_t *boards[MAX_OFFSETS];
    size_t count = gather(pass, chaser, boards);
    if (!count)
        return false;
    if (!pass->ends_round) {
        layout->kernel->meet(out, boards, count, layout->words);
        return true;
    }
    Narrowing narrowing = layout->kernel->narrow(safe, boards, count, layout->words);
    if (!narrowing.changed)
        return false;
    if (narrowing.emptied)
        report_start(&pass->report, layout_turn(layout, chaser));
    spread_by_reach(pass, out, safe);
    if (search->record)
        search->record(search->user, layout_board(layout, chaser), pass->round, safe, out);
    return true;
}

static zm_status visit_cell(Pass *pass, GridCell chaser) {
    const Layout *layout = pass->search->layout;
    size_t board = layout_board(layout, chaser);
    uint64_t *safe = pass->search->safe + board * layout->words;
    uint64_t *out = pass->to->boards + board * layout->words;
    if (!pass->round)
        begin_cell(pass, chaser, safe, out);
    if (!pass->round || advance_cell(pass, chaser, safe, out)) {
        pass->to->written_in[board] = pass->number;
        box_include(&pass->report.written, (GridBox){chaser, chaser});
        pass->report.boards++;
    }
    pass->unpolled_words += layout->words;
    if (pass->unpolled_words < WORDS_PER_POLL)
        return ZM_OK;
    pass->unpolled_words = 0;
    return context_progress(pass->member->context, "rounds", (double)pass->round, 0);
}

/* Threads claim runs of cells as they go, since the changes are not spread evenly. */
static zm_status visit_box(Pass *pass, GridBox box) {
    size_t width = (size_t)(box.high.y - box.low.y + 1), threads = (size_t)pass->member->count;
    size_t cells = width * (size_t)(box.high.x - box.low.x + 1);
    size_t share = threads == 1 ? cells : cells / (threads * SHARES_PER_THREAD) + 1;
    for (size_t first; (first = atomic_fetch_add(&pass->to->taken, share)) < cells;) {
        GridCell cell = {box.low.x + (int64_t)(first / width),
                         box.low.y + (int64_t)(first % width)};
        for (size_t i = first; i < first + share && i < cells; i++) {
            TRY(visit_cell(pass, cell));
            cell = cell.y < box.high.y ? (GridCell){cell.x, cell.y + 1}
                                       : (GridCell){cell.x + 1, box.low.y};
        }
    }
    return ZM_OK;
}

/* Leaves every thread with the same report, of the whole pass. */
static zm_status run_pass(Pass *pass, GridBox box) {
    const Member *member = pass->member;
    pass->number++;
    pass->from = &pass->search->layers[(pass->number + 1) % 2];
    pass->to = &pass->search->layers[pass->number % 2];
    pass->report = no_report;
    if (member->index == 0)
        atomic_store_explicit(&pass->from->taken, 0, memory_order_relaxed);
    TRY(visit_box(pass, box));
    if (member->count == 1)
        return ZM_OK;

    pass->to->reports[member->index] = pass->report;
    TRY(team_barrier(member));
    pass->report = no_report;
    for (int i = 0; i < member->count; i++) {
        box_include(&pass->report.written, pass->to->reports[i].written);
        report_start(&pass->report, pass->to->reports[i].start);
        pass->report.boards += pass->to->reports[i].boards;
    }
    return ZM_OK;
}

static zm_status run_round(Pass *pass, GridResult *result) {
    const GridSearch *search = pass->search;
    pass->round = ++result->rounds;
    for (size_t i = 0; i < search->stride_count; i++) {
        pass->stride = &search->strides[i];
        pass->ends_round = i + 1 == search->stride_count;
        TRY(run_pass(pass, box_widen(search->layout, pass->report.written, pass->stride->extent)));
        result->boards += pass->report.boards;
    }
    if (result->capture == GRID_NEVER && pass->report.start.x != INT64_MAX) {
        result->capture = pass->round;
        result->start = pass->report.start;
    }
    return ZM_OK;
}

static zm_status run_rounds(const Member *member, void *shared) {
    GridSearch *search = shared;
    const Layout *layout = search->layout;
    size_t own_words = SCRATCH_COUNT * scratch_words(layout->words);
    Pass pass = {.search = search, .member = member};
    pass.scratch = search->scratch + (size_t)member->index * own_words;
    GridResult result = {.capture = GRID_NEVER};

    TRY(run_pass(&pass, (GridBox){{0, 0}, {layout->quarter.x - 1, layout->quarter.y - 1}}));
    while (pass.report.boards && (result.capture == GRID_NEVER || search->record))
        TRY(run_round(&pass, &result));
    if (layout->columns == 1)
        result.capture = 0; /* the runner has no cell to start on */
    if (member->index == 0)
        search->result = result;
    return ZM_OK;
}

/* Hands out whole cache lines of one block, or only counts them while there is no block. */
typedef struct Arena {
    char *block;
    uint64_t used;
} Arena;

static void *carve(Arena *arena, size_t count, size_t size) {
    void *piece = arena->block ? arena->block + arena->used : NULL;
    arena->used += (count * size + 63) / 64 * 64;
    return piece;
}

/* Returns the room for the runner's masks. */
static uint64_t *carve_search(GridSearch *search, Arena *arena, size_t threads) {
    size_t boards = search->layout->boards, words = search->layout->words;
    search->all_cells = carve(arena, words, sizeof(uint64_t));
    search->safe = carve(arena, boards * words, sizeof(uint64_t));
    search->scratch =
        carve(arena, threads * SCRATCH_COUNT * scratch_words(words), sizeof(uint64_t));
    for (size_t i = 0; i < COUNT_OF(search->layers); i++) {
        search->layers[i].boards = carve(arena, boards * words, sizeof(uint64_t));
        search->layers[i].written_in = carve(arena, boards, sizeof(int64_t));
        search->layers[i].reports = carve(arena, threads, sizeof(Report));
        atomic_init(&search->layers[i].taken, 0);
    }
    return carve(arena, 2 * search->spread_count * words, sizeof(uint64_t));
}

zm_status grid_search(Context *context, const Layout *layout, GridRecorder *record, void *user,
                      GridResult *out) {
    GridSearch search; /* not cleared: on a tiny board that would cost as much as the search */
    int64_t lengths[MAX_STEPS];
    search.layout = layout;
    search.record = record;
    search.user = user;
    search.stride_count = layout_strides(layout, search.strides);
    search.spread_count = layout_step_lengths(layout->runner_reach, lengths);

    TRY(context_poll(context));
    int64_t worthwhile = (int64_t)(layout->boards * layout->words / WORDS_PER_THREAD);
    int threads = (int)most(least(worthwhile, context->threads), 1);
    Arena measure = {0};
    carve_search(&search, &measure, (size_t)threads);
    Arena arena = {.block = memory_new(context, measure.used, 1)};
    if (!arena.block)
        return ZM_LIMIT;
    uint64_t *masks = carve_search(&search, &arena, (size_t)threads);
    layout_fill(layout, search.all_cells, 0, layout->columns);
    for (size_t i = 0; i < search.spread_count; i++)
        search.spreads[i] = layout_spread(layout, lengths[i], masks + 2 * i * layout->words);

    zm_status status = team_run(context, threads, run_rounds, &search);
    if (status == ZM_OK)
        *out = search.result;
    memory_free(context, arena.block);
    return status;
}

zm_status grid_search_require(Context *context, const Grid *grid, double extra) {
    double bytes = 3 * layout_bytes(grid, context->kernel) + extra;
    if (bytes <= (double)memory_available(context))
        return ZM_OK;
    char what[96];
    snprintf(what, sizeof what, "the search of a %" PRId64 " x %" PRId64 " board", grid->rows,
             grid->columns);
    return memory_require(context, bytes, what);
}

zm_status grid_require(Context *context, const Grid *grid) {
    return grid_search_require(context, grid, 0);
}

zm_status grid_solve(Context *context, const Grid *grid, GridResult *out) {
    TRY(grid_require(context, grid));
    Layout layout = layout_new(grid, context->kernel);
    return grid_search(context, &layout, NULL, NULL, out);
}
