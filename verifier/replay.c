#include "replay.h"

#include <string.h>

static Datum read_datum(Checker *checker, int depth) {
    Datum datum = {.kind = DATUM_NUMBER};
    if (scan_accept(checker, "[")) {
        if (depth == 32)
            reject(checker, "the lists nest too deeply");
        datum.kind = DATUM_LIST;
        while (!scan_accept(checker, "]")) {
            datum.items = enlarge(checker, datum.items, datum.count + 1, sizeof datum);
            datum.items[datum.count++] = read_datum(checker, depth + 1);
        }
    } else if (*checker->at == '"') {
        char *bytes = NULL;
        datum.kind = DATUM_STRING;
        datum.string = scan_string(checker, &bytes);
    } else {
        datum.number = scan_number(checker, INT64_MIN, INT64_MAX, "a value");
    }
    return datum;
}

void replay_read_let(Replay *replay) {
    Checker *checker = replay->checker;
    if (replay->let_count == MOST_LETS)
        reject(checker, "there are more than %d parameters and settings", MOST_LETS);
    Let *let = &replay->lets[replay->let_count++];
    let->name = scan_word(checker, "the name");
    declare(checker, "%s %.*s = ", replay->let_count == 1 ? ", with" : ",", SHOWN(let->name));
    declare_line(checker);
    let->value = read_datum(checker, 0);
}

void replay_declare(Replay *replay, Inputs *inputs, Token declaration) {
    Token name = {declaration.text, 0};
    while (name.size < declaration.size && !strchr("[:", name.text[name.size]))
        name.size++;
    bool is_graph =
        declaration.size - name.size == 6 && !memcmp(name.text + name.size, ":graph", 6);
    if (inputs->count == MOST_LETS)
        reject(replay->checker, "the rules declare more than %d names", MOST_LETS);
    if (name.size == 1 && *name.text == '|')
        inputs->before_bar = inputs->count;
    else
        inputs->at[inputs->count++] = (Let){.name = name, .is_graph = is_graph};
}

static Let *find_let(Replay *replay, Token name) {
    for (Let *let = replay->lets; let < replay->lets + replay->let_count; let++)
        if (let->name.size == name.size && memcmp(let->name.text, name.text, name.size) == 0)
            return let;
    return NULL;
}

static void check_graph(Checker *checker, const Datum *graph) {
    bool is_sound = checker->version >= 4 && graph->count == 2 &&
                    graph->items[0].kind == DATUM_LIST && graph->items[1].kind == DATUM_LIST &&
                    graph->items[0].count == graph->items[1].count;
    for (size_t v = 0; is_sound && v < graph->items[0].count; v++) {
        const Datum *ends = &graph->items[0].items[v];
        is_sound = ends->kind == DATUM_LIST && graph->items[1].items[v].kind == DATUM_STRING;
        for (size_t i = 0; i < ends->count; i++)
            is_sound &= ends->items[i].number > (i ? ends->items[i - 1].number : 0) &&
                        (uint64_t)ends->items[i].number <= graph->items[0].count &&
                        (uint64_t)ends->items[i].number != v + 1;
    }
    if (!is_sound)
        reject(checker, "a graph needs version 4, and is a rising list of other vertices for each "
                        "vertex, and then a label for each");
}

void replay_bind(Replay *replay, Inputs *inputs) {
    size_t bar = inputs->before_bar;
    size_t first = inputs->at[0].is_graph; /* of the first group's own, if it has any */
    bool is_second_group = first < bar
                               ? !find_let(replay, inputs->at[first].name)
                               : bar < inputs->count && find_let(replay, inputs->at[bar].name);
    for (size_t i = 0; i < inputs->count; i++) {
        if (bar && (i >= bar) != is_second_group && !inputs->at[i].is_graph)
            continue;
        Let *let = find_let(replay, inputs->at[i].name);
        if (!let)
            reject(replay->checker, "the rules need '%.*s', and no 'let' line gives it",
                   SHOWN(inputs->at[i].name));
        if (inputs->at[i].is_graph)
            check_graph(replay->checker, &let->value);
        let->used = true;
        inputs->at[i].value = let->value;
    }
}

static ListedMove *last_move(Replay *replay) {
    if (replay->sheet.count == 0)
        reject(replay->checker, "the rules describe a move before they call 'to'");
    return &replay->sheet.moves[replay->sheet.count - 1];
}

static void add_part(Replay *replay, bool begins_move) {
    MoveSheet *sheet = &replay->sheet;
    if (replay->starting ? sheet->count == 0 : begins_move) {
        sheet->moves = enlarge(replay->checker, sheet->moves, sheet->count + 1, sizeof(ListedMove));
        sheet->moves[sheet->count++] = (ListedMove){.first_part = sheet->part_count};
    }
    last_move(replay)->part_count++;
    sheet->ends = enlarge(replay->checker, sheet->ends, sheet->part_count + 1, sizeof(size_t));
    sheet->ends[sheet->part_count++] = sheet->size;
}

void replay_to(Replay *replay) { add_part(replay, true); }

void replay_plus(Replay *replay) { add_part(replay, false); }

/* Returns where the `more` bytes after the number belong. */
static char *add_item(Replay *replay, char tag, int64_t number, size_t more) {
    MoveSheet *sheet = &replay->sheet;
    size_t start = sheet->size;
    sheet->ends[sheet->part_count - 1] = sheet->size += 1 + sizeof number + more;
    sheet->bytes = enlarge(replay->checker, sheet->bytes, sheet->size, 1);
    sheet->bytes[start] = tag;
    memcpy(sheet->bytes + start + 1, &number, sizeof number);
    return sheet->bytes + start + 1 + sizeof number;
}

void replay_integer(Replay *replay, int64_t number) { add_item(replay, 'i', number, 0); }

void replay_string(Replay *replay, Token string) {
    memcpy(add_item(replay, 's', (int64_t)string.size, string.size), string.text, string.size);
}

void replay_gain(Replay *replay, int64_t points) {
    ListedMove *move = last_move(replay);
    if (!replay->scored)
        reject(replay->checker, "the rules call 'gain', and are not scored");
    if (__builtin_add_overflow(move->gain, points, &move->gain))
        reject(replay->checker, "a move's gain passes 64 bits");
}

void replay_again(Replay *replay) { last_move(replay)->again = true; }
