/* zm_fill: one field of every row, stored straight in the host's memory. */
#include "api/run.h"

typedef struct Filler {
    zm_solver *solver;
    Column column;
    size_t index; /* of the field, in the row before */
} Filler;

static zm_status read_cell(Context *context, const char *name, const Value *cell, int64_t *out) {
    if (cell->kind == VALUE_NONE || cell->kind == VALUE_TRUTH) {
        *out = cell->kind == VALUE_NONE ? ZM_NO_VALUE : value_int64(cell);
        return ZM_OK;
    }
    if (cell->kind != VALUE_TEXT || strcmp(name, field_name(FIELD_WINNER)) != 0)
        return cell_integer(context, name, cell, out);
    *out = !strcmp(cell->text, winner_name(WINNER_FIRST))    ? 1
           : !strcmp(cell->text, winner_name(WINNER_SECOND)) ? 2
                                                             : 0;
    return ZM_OK;
}

static zm_status store_row(void *user, const char *const *names, const Value *cells, size_t count,
                           bool last) {
    Filler *filler = user;
    Context *context = &filler->solver->context;
    Column *column = &filler->column;
    if (last)
        return latest_row_keep(context, &filler->solver->latest, names, cells, count);
    if (filler->index >= count || strcmp(names[filler->index], column->name) != 0)
        filler->index = name_index(names, count, slice_of(column->name));
    if (filler->index == count)
        return refuse_field(context, column->name, names, count);
    if (column->count == column->room)
        return fail_input(context,
                          "the column has room for %zu rows, and there are more: give it more room",
                          column->room);
    TRY(read_cell(context, column->name, &cells[filler->index], &column->items[column->count]));
    column->count++;
    return ZM_OK;
}

zm_status zm_fill(zm_request *request, zm_game *game, const char *name, int64_t *items, size_t room,
                  size_t *count) {
    if (count)
        *count = 0;
    if (!request)
        return ZM_BAD_INPUT;
    zm_solver *solver = request->solver;
    if (!name || (room && !items) || !count)
        return refuse_call(
            solver, "zm_fill needs a field's name, and places for the items and for their count");
    TRY(request_begin(request, game, true));
    Filler filler = {.solver = solver, .column = {name, items, 0, room}};
    Output output = solver_output(solver);
    output.is_silent = output.wants_rows = true;
    output.row_sink = store_row;
    output.row_user = &filler;
    output.column = &filler.column;
    zm_status status = request_answer(request, game, &output);
    *count = filler.column.count;
    return solver_end(solver, status);
}
