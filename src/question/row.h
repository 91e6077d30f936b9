/* A solved position as named cells: its parameters, then its fields. */
#pragma once

#include "games/game.h"

enum { ROW_ROOM = MAX_PARAMETERS + FIELD_COUNT + MAX_FIGURES + 5 };

typedef struct Row {
    const Game *game;
    size_t count; /* parameters and fields */
    const char *names[ROW_ROOM];
    Value cells[ROW_ROOM];
    Field fields[ROW_ROOM]; /* of each cell that is a field */
} Row;

/* Lays out the game's parameters and these fields. An expression's row has `game->offered`. */
void row_begin(Row *row, const Game *game, FieldSet fields);

/* Adds a cell that is no field, after all that are. Take it off again before row_fill. */
void row_add(Row *row, const char *name, Value cell);
void row_add_figures(Row *row, const Figures *figures);

/* Sets the cells. They share the values' lists and text. */
void row_fill(Row *row, const Value *values, const Answer *answer);

/* The winning player's name; or NULL for a draw, or where the players have none. */
const char *winner_player(const Game *game, Winner winner);

/* Whether the field tells who wins. The others have the type that field_table gives. */
static inline bool field_is_winner(Field field) {
    return field == FIELD_WINNER || field == FIELD_NAME;
}

/* Whether its values are integers, of any size. */
static inline bool field_is_integer(Field field) {
    return field_table[field].kind == VALUE_INTEGER || field_table[field].kind == VALUE_DIGITS;
}

/* Adds the names of the fields, with commas between. */
void write_field_names(Text *out, FieldSet fields);

/* Finds one of the game's fields by name, for the option `place`. */
zm_status field_find(const Game *game, const char *place, const char *name, size_t length,
                     Field *out);

/* Lays out the fields in a `list` such as "nim,winner", or else `otherwise`. Gives their set. */
zm_status row_choose(Row *row, const Game *game, const char *list, FieldSet otherwise,
                     FieldSet *chosen);

/* Adds a line for people: the field's name, its value and its meaning. */
void write_field(Text *out, Field field, const Value *value);

/* Adds the position as it would be typed: "n=4 m=4 a=2 b=3". */
void write_position(Text *out, const Game *game, const Value *values);

/* A side for people: the player's name, or else "the first player". Use within one expression. */
typedef struct SideText {
    char text[200];
} SideText;
SideText side_text(const Game *game, Winner side, bool starts_sentence);

/* Reads `first`, `second`, `draw` or a player's name, in any case. */
bool winner_parse(const Game *game, const char *word, Winner *out);
