#include "question/row.h"

#include "base/cleanup.h"
#include "base/escape.h"
#include "positions/axis_read.h"

#include <stdio.h>
#include <strings.h>

void row_add(Row *row, const char *name, Value cell) {
    assert(row->count < ROW_ROOM);
    row->names[row->count] = name;
    row->cells[row->count++] = cell;
}

void row_add_figures(Row *row, const Figures *figures) {
    for (size_t i = 0; i < figures->count; i++)
        row_add(row, figures->names[i], figures->values[i]);
}

static void row_add_field(Row *row, Field field) {
    row->fields[row->count] = field;
    row_add(row, field_name(field), value_none());
}

void row_begin(Row *row, const Game *game, FieldSet fields) {
    row->game = game;
    for (row->count = 0; row->count < game->parameter_count; row->count++)
        row->names[row->count] = game->parameters[row->count].name;
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (fields & FIELD_BIT(field))
            row_add_field(row, field);
}

const char *winner_player(const Game *game, Winner winner) {
    return winner == WINNER_DRAW ? NULL : game->players[winner];
}

/* Each cell is set in place: to build a Value and then copy it would stall the processor. */
void row_fill(Row *row, const Value *values, const Answer *answer) {
    size_t parameters = row->game->parameter_count, count = row->count;
    for (size_t i = 0; i < parameters; i++)
        row->cells[i] = values[i];
    for (size_t i = parameters; i < count; i++) {
        Field field = row->fields[i];
        Value *cell = &row->cells[i];
        if (field_is_winner(field)) {
            cell->text = field == FIELD_WINNER ? winner_name(answer->winner)
                                               : winner_player(row->game, answer->winner);
            cell->kind = cell->text ? VALUE_TEXT : VALUE_NONE;
        } else if (answer_has(answer, field)) {
            *cell = answer->value[field];
        } else {
            cell->kind = VALUE_NONE;
        }
    }
}

void write_field_names(Text *out, FieldSet fields) {
    for (Field field = 0; field < FIELD_COUNT; field++)
        if (fields & FIELD_BIT(field))
            text_format(out, "%s%s", field_name(field), fields >> field > 1 ? ", " : "");
}

zm_status field_find(const Game *game, const char *place, const char *name, size_t length,
                     Field *out) {
    for (*out = 0; *out < FIELD_COUNT; ++*out)
        if (game->offered & FIELD_BIT(*out) && strlen(field_name(*out)) == length &&
            !strncasecmp(field_name(*out), name, length))
            return ZM_OK;
    CLEANUP(text_free) Text offered = text_new(game->context);
    write_field_names(&offered, game->offered);
    TRY(text_status(&offered));
    return fail_input(game->context, "%s: %s has no field '%s': choose from %s", place, game->name,
                      excerpt(name, length).text, offered.bytes);
}

zm_status row_choose(Row *row, const Game *game, const char *list, FieldSet otherwise,
                     FieldSet *chosen) {
    *chosen = list ? 0 : otherwise;
    row_begin(row, game, *chosen);
    while (list && *(list += strspn(list, ", "))) {
        size_t length = strcspn(list, ", "), parameter;
        if (!parameter_find(game, list, length, &parameter)) {
            Field field;
            TRY(field_find(game, "--fields", list, length, &field));
            if (!(*chosen & FIELD_BIT(field)))
                row_add_field(row, field);
            *chosen |= FIELD_BIT(field);
        }
        list += length;
    }
    return ZM_OK;
}

void write_field(Text *out, Field field, const Value *value) {
    text_format(out, "%s = ", field_name(field));
    value_write_briefly(out, value);
    text_format(out, "  (%s)\n", field_table[field].meaning);
}

void write_position(Text *out, const Game *game, const Value *values) {
    for (size_t i = 0; i < game->parameter_count; i++) {
        text_format(out, "%s%s=", i ? " " : "", game->parameters[i].name);
        value_write(out, &values[i]);
    }
}

SideText side_text(const Game *game, Winner side, bool starts_sentence) {
    SideText result;
    const char *name = winner_player(game, side);
    if (name)
        snprintf(result.text, sizeof result.text, "%s", excerpt(name, strlen(name)).text);
    else if (side == WINNER_DRAW)
        snprintf(result.text, sizeof result.text, "%sobody", starts_sentence ? "N" : "n");
    else
        snprintf(result.text, sizeof result.text, "%she %s player", starts_sentence ? "T" : "t",
                 winner_name(side));
    return result;
}

bool winner_parse(const Game *game, const char *word, Winner *out) {
    for (*out = WINNER_FIRST; *out <= WINNER_SECOND; ++*out)
        if (game->players[*out] && !strcasecmp(word, game->players[*out]))
            return true;
    for (*out = WINNER_FIRST; *out <= WINNER_DRAW; ++*out)
        if (!strcasecmp(word, winner_name(*out)))
            return true;
    return false;
}
