/* The moves of a whole position, and where each leads. */
#ifndef RULES_MENU_H
#define RULES_MENU_H

#include "rules/effort.h"
#include "rules/rules.h"

enum { NIM_UNKNOWN = -2 };

typedef struct MenuEntry {
    size_t part;        /* the number of the part that it is made in, from 0 */
    size_t part_offset; /* of that part's record in the state */
    size_t offset;      /* of its own records */
} MenuEntry;

typedef struct Menu {
    Rules *rules;
    State state;
    MenuEntry *entries;
    size_t count, room;
    Result result; /* for the player to move, if there is no move */
    MoveList moves, listed, after;
    bool is_sum;
    int64_t nim; /* the state's, for the menu's user to keep; NIM_UNKNOWN in a new list */

    /* While it is being listed. */
    Effort *effort;
    MenuEntry entry;
    zm_status drained;
} Menu;

/* The menu must stay where it is. */
void menu_init(Menu *menu, Rules *rules);
void menu_free(Menu *menu);

/* Lists the moves, in the order of the parts. The state must hold only parts, and must last as long
 * as the list is used. Gives ZM_NO if the effort is spent. */
zm_status menu_list(Menu *menu, Effort *effort, State state, bool naming);

static inline Step menu_step(const Menu *menu, size_t index) {
    return step_read(menu->moves.records + menu->entries[index].offset, menu->moves.next);
}

/* The state after a move. It lasts until the next call. */
zm_status menu_after(Menu *menu, size_t index, State *out);

#endif
