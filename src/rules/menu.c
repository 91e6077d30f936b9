#include "rules/menu.h"

void menu_free(Menu *menu) {
    memory_free(menu->moves.context, menu->entries);
    move_list_free(&menu->moves);
    move_list_free(&menu->listed);
    move_list_free(&menu->after);
}

static zm_status add_entries(Menu *menu) {
    MenuEntry entry = menu->entry;
    const Rules *rules = menu->rules;
    const MoveList *listed = &menu->listed;
    for (const int64_t *record = listed->records; record < listed->next;) {
        Step step = step_read(record, listed->next);
        if (step.overflowed)
            return fail_limit(rules->context, "%s: a move's gains pass 2^63", rules->path);
        TRY(memory_grow(rules->context, &menu->entries, &menu->room, menu->count + 1,
                        sizeof entry));
        entry.offset = move_list_size(&menu->moves);
        TRY(move_list_append(&menu->moves, record, step.end));
        menu->entries[menu->count++] = entry;
        record = step.end;
    }
    return effort_spend(menu->effort, move_list_size(listed));
}

static bool drain(void *user) {
    Menu *menu = user;
    menu->drained = add_entries(menu);
    return menu->drained == ZM_OK;
}

void menu_init(Menu *menu, Rules *rules) {
    *menu = (Menu){.rules = rules, .listed = {.drain = drain, .user = menu}};
    menu->moves.context = menu->listed.context = menu->after.context = rules->context;
}

zm_status menu_list(Menu *menu, Effort *effort, State state, bool naming) {
    Rules *rules = menu->rules;
    menu->is_sum = state_is_sum(state);
    menu->nim = NIM_UNKNOWN;
    menu->state = state;
    menu->count = 0;
    menu->effort = effort;
    menu->drained = ZM_OK;
    menu->listed.naming = naming;
    move_list_clear(&menu->moves);
    Result result = RESULT_NONE;
    size_t number = 0;
    for (const int64_t *record = state.first; record < state.end; record = record_after(record)) {
        Position part = record_position(record, rules->partisan ? state.turn : 0);
        menu->entry = (MenuEntry){number++, (size_t)(record - state.first), 0};
        TRY(rules_expand(rules, part, &menu->listed, &result));
        TRY(menu->drained);
        if (menu->is_sum)
            TRY(rules_check_part(rules, part, result));
        TRY(add_entries(menu));
    }
    menu->result = result ? result : result_for_mover(rules->stuck, state.turn);
    return ZM_OK;
}

zm_status menu_after(Menu *menu, size_t index, State *out) {
    MoveList *after = &menu->after;
    Step step = menu_step(menu, index);
    const int64_t *part = menu->state.first + menu->entries[index].part_offset;
    move_list_clear(after);
    TRY(move_list_append(after, menu->state.first, part));
    for (const int64_t *record = step.first; record < step.end; record = record_after(record))
        if (record_is_part(record))
            TRY(move_list_append(after, record, record_after(record)));
    TRY(move_list_append(after, record_after(part), menu->state.end));
    move_list_join(after);
    *out = move_list_state(after, menu->state.turn ^ !step.again);
    return ZM_OK;
}
