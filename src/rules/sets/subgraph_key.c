/* A key is those of the components, in order. The low bits of the first item of each tell its form:
 *
 *     tiny       | 1 | the vertices in rising order, as for a matrix | kind | FORM_TINY |
 *     own sets   | the graph's number | kind | FORM_SETS |,  and then the sets
 *     spelt out  | how many items follow | kind | FORM_MATRIX or FORM_LISTS |,  and then bits
 *
 * The kind is the number of sets, and whether the graph is directed. The bits are the number of
 * vertices, and then for each its marks, which tell the sets that it is in, and its arcs. No item
 * is negative, so none is taken for a symbol. */
#include "rules/sets/subgraph_key.h"

#include "graph/canonical.h"

#include <stdlib.h>

enum { FORM_TINY, FORM_SETS, FORM_MATRIX, FORM_LISTS, HEAD_BITS = 6 };
enum { ITEM_BITS = 62, TINY_VERTICES = 8, ORDER_BITS = 25 };

/* Canonical labelling costs as much as a hundred moves. So components of each size have a credit,
 * which a labelling uses up. It grows if that gives a form that was seen before, and by 1 whenever
 * a component goes without. */
enum { COST = 1024, FIRST_CREDIT = 256 * COST, REWARD = 8 * COST, MOST_CREDIT = 4096 * COST };

typedef struct ComponentKey {
    size_t start, count; /* of one component's key, in `found` */
    const int64_t *items;
} ComponentKey;

struct SubgraphKeys {
    Rules *rules;
    const SetGraph *graph;
    int32_t spent[SMALL_ORDER + 1]; /* of each size's FIRST_CREDIT */
    KeyTable known;                 /* from a component's key to the entry of its canonical one */
    int64_t tiny_key;

    /* About the position at hand. */
    uint32_t set_count;
    uint64_t *sets;   /* those, their union, and room for a component */
    uint32_t *places; /* of each vertex of a component, in the order that is being spelt */
    size_t set_room, place_room;
    IntList found;
    unsigned free_bits; /* in its last item */
    ComponentKey *components;
    size_t component_count, component_room;
};

zm_status subgraph_keys_new(Rules *rules, const SetGraph *graph, SubgraphKeys **out) {
    SubgraphKeys *self = *out = memory_new(rules->context, 1, sizeof *self);
    if (self)
        *self = (SubgraphKeys){rules, graph, .known.context = rules->context};
    return self ? ZM_OK : ZM_LIMIT;
}

void subgraph_keys_free(SubgraphKeys *self) {
    if (!self)
        return;
    Context *context = self->rules->context;
    key_table_free(&self->known);
    int_list_free(context, &self->found);
    memory_free(context, self->sets);
    memory_free(context, self->places);
    memory_free(context, self->components);
    memory_free(context, self);
}

ALWAYS_INLINE int64_t head_of(const SubgraphKeys *self, uint32_t set_count, uint64_t rest,
                              unsigned form) {
    return (int64_t)(rest << HEAD_BITS | (set_count - 1) << 3 |
                     (unsigned)self->graph->graph.directed << 2 | form);
}

/* Gives 0 if the sets of a small graph are too many or too large for one item. */
ALWAYS_INLINE int64_t tiny_key(const SubgraphKeys *self, const uint64_t *sets, uint32_t set_count,
                               uint64_t all) {
    const Graph *graph = &self->graph->graph;
    uint64_t bits = 1, below[TINY_VERTICES];
    unsigned count = 0, length = 1 + HEAD_BITS;
    for (uint64_t left = all; left; left &= left - 1) {
        unsigned v = (unsigned)__builtin_ctzll(left);
        length += (count << graph->directed) + (set_count > 1 ? set_count : 0);
        if (count == TINY_VERTICES || length > ITEM_BITS)
            return 0;
        for (uint32_t i = 0; set_count > 1 && i < set_count; i++)
            bits = 2 * bits + (sets[i] >> v & 1);
        for (unsigned i = 0; i < count; i++)
            bits = 2 * bits + (graph->row[v] >> below[i] & 1);
        for (unsigned i = 0; graph->directed && i < count; i++)
            bits = 2 * bits + (graph->row[below[i]] >> v & 1);
        bits <<= !count && set_count == 1; /* or else one vertex would look like none */
        below[count++] = v;
    }
    return head_of(self, set_count, bits, FORM_TINY);
}

static uint8_t marks_of(const SubgraphKeys *self, uint32_t v) {
    unsigned marks = 0;
    for (uint32_t i = 0; i < self->set_count; i++)
        marks |= (unsigned)set_has(self->sets + i * self->graph->words, v) << i;
    return (uint8_t)marks;
}

/* A number is never split between two items. */
ALWAYS_INLINE zm_status put_bits(SubgraphKeys *self, uint64_t number, unsigned bits) {
    if (bits > self->free_bits) {
        TRY(int_list_push(self->rules->context, &self->found, 0));
        self->free_bits = ITEM_BITS;
    }
    self->found.at[self->found.count - 1] |= (int64_t)(number << (ITEM_BITS - self->free_bits));
    self->free_bits -= bits;
    return ZM_OK;
}

static zm_status begin_spelling(SubgraphKeys *self, uint32_t count) {
    self->free_bits = 0;
    TRY(int_list_push(self->rules->context, &self->found, 0));
    return put_bits(self, count, ORDER_BITS);
}

static void end_spelling(SubgraphKeys *self, size_t start, unsigned form) {
    self->found.at[start] = head_of(self, self->set_count, self->found.count - start - 1, form);
}

static void note_places(SubgraphKeys *self, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        self->places[self->graph->queue[i]] = i;
}

static const uint64_t *union_of(const SubgraphKeys *self) {
    return self->sets + self->set_count * self->graph->words;
}

/* Spells the component in the queue. Each arc is the place of its end, from 1, and 0 ends a list.
 */
static zm_status spell_lists(SubgraphKeys *self, uint32_t count) {
    const Graph *graph = &self->graph->graph;
    size_t start = self->found.count;
    unsigned bits = 32 - (unsigned)__builtin_clz(count);
    note_places(self, count);
    TRY(begin_spelling(self, count));
    for (uint32_t place = 0; place < count; place++) {
        uint32_t v = self->graph->queue[place];
        if (self->set_count > 1)
            TRY(put_bits(self, marks_of(self, v), self->set_count));
        for (size_t arc = graph->first[v]; arc < graph->first[v + 1]; arc++) {
            uint32_t end = graph->ends[arc];
            if (set_has(union_of(self), end) && (graph->directed || self->places[end] < place))
                TRY(put_bits(self, self->places[end] + 1, bits));
        }
        TRY(put_bits(self, 0, bits));
    }
    end_spelling(self, start, FORM_LISTS);
    return ZM_OK;
}

/* Copies the component in the queue, which has SMALL_ORDER vertices at most. */
static void extract(SubgraphKeys *self, uint32_t count, Graph *out, uint8_t *marks) {
    note_places(self, count);
    *out = (Graph){.order = count};
    for (uint32_t place = 0; place < count; place++) {
        uint32_t v = self->graph->queue[place], room[SMALL_ORDER];
        size_t degree;
        const uint32_t *ends = graph_neighbours(&self->graph->graph, v, room, &degree);
        marks[place] = marks_of(self, v);
        for (size_t i = 0; i < degree; i++)
            if (set_has(union_of(self), ends[i]))
                out->row[place] |= UINT64_C(1) << self->places[ends[i]];
    }
}

/* Spells the component in the queue in its canonical order, or adds nothing. */
static zm_status spell_canonically(SubgraphKeys *self, uint32_t count) {
    Graph graph;
    uint8_t marks[SMALL_ORDER];
    uint32_t order[SMALL_ORDER];
    extract(self, count, &graph, marks);
    if (!graph_order_canonically(self->rules->context, &graph, marks, order))
        return ZM_OK;
    size_t start = self->found.count;
    TRY(begin_spelling(self, count));
    for (uint32_t place = 0; place < count; place++) {
        if (self->set_count > 1)
            TRY(put_bits(self, marks[order[place]], self->set_count));
        for (uint32_t i = 0; i < place; i++)
            TRY(put_bits(self, graph.row[order[place]] >> order[i] & 1, 1));
    }
    end_spelling(self, start, FORM_MATRIX);
    return ZM_OK;
}

/* What is known only saves time, so it is dropped before it crowds the memo. */
static zm_status remember(SubgraphKeys *self, size_t start, size_t middle, bool *was_seen) {
    KeyTable *known = &self->known;
    const int64_t *items = self->found.at;
    if (known->used * sizeof(uint64_t) > memory_available(known->context) / 16)
        key_table_free(known);
    size_t before = known->count;
    Handle canonical, plain;
    TRY(key_table_add_bytes(known, items + middle, (self->found.count - middle) * sizeof *items,
                            &canonical));
    *was_seen = known->count == before;
    TRY(key_table_add_bytes(known, items + start, (middle - start) * sizeof *items, &plain));
    *key_table_cell(known, plain) = canonical;
    return ZM_OK;
}

static zm_status recall(SubgraphKeys *self, size_t start, bool *is_known) {
    IntList *found = &self->found;
    Handle plain = key_table_find_bytes(&self->known, found->at + start,
                                        (found->count - start) * sizeof *found->at);
    if (!(*is_known = plain))
        return ZM_OK;
    size_t size;
    const char *bytes = key_table_bytes(&self->known, *key_table_cell(&self->known, plain), &size);
    found->count = start;
    TRY(int_list_reserve(self->rules->context, found, size / sizeof *found->at));
    memcpy(found->at + start, bytes, size);
    found->count += size / sizeof *found->at;
    return ZM_OK;
}

/* Replaces the key from `start` on by the canonical one, where that pays. The component is
 * `small`, or else if that is 0 it is in the queue. */
static zm_status improve(SubgraphKeys *self, size_t start, uint32_t count, uint64_t small) {
    bool is_known;
    if (count > SMALL_ORDER || self->graph->graph.directed)
        return ZM_OK;
    TRY(recall(self, start, &is_known));
    int32_t *spent = &self->spent[count];
    if (is_known || --*spent >= FIRST_CREDIT)
        return ZM_OK;
    *spent += COST;
    for (uint32_t place = 0; small; small &= small - 1)
        self->graph->queue[place++] = (uint32_t)__builtin_ctzll(small);
    IntList *found = &self->found;
    size_t middle = found->count;
    TRY(spell_canonically(self, count));
    if (found->count == middle)
        return ZM_OK;
    TRY(remember(self, start, middle, &is_known));
    *spent -= is_known && *spent > FIRST_CREDIT - MOST_CREDIT ? REWARD : 0;
    memmove(found->at + start, found->at + middle, (found->count - middle) * sizeof *found->at);
    found->count -= middle - start;
    return context_poll(self->rules->context);
}

static zm_status add_small_component(SubgraphKeys *self, uint64_t component) {
    IntList *found = &self->found;
    size_t start = found->count;
    uint64_t sets[MOST_SETS] = {0};
    for (uint32_t i = 0; i < self->set_count; i++)
        sets[i] = self->sets[i] & component;
    TRY(int_list_reserve(self->rules->context, found, 2 + MOST_SETS));
    if ((found->at[found->count++] = tiny_key(self, sets, self->set_count, component)))
        return ZM_OK;
    /* What is known outlasts the memos, each of which numbers its own graphs from 0. */
    int64_t head = head_of(self, self->set_count, self->graph->serial, FORM_SETS);
    found->at[start] = head;
    int64_t signs = 0;
    for (uint32_t i = 0; i < self->set_count; i++) {
        found->at[found->count++] = (int64_t)(sets[i] & INT64_MAX);
        signs = 2 * signs + (int64_t)(sets[i] >> 63);
    }
    if (self->graph->graph.order == SMALL_ORDER)
        found->at[found->count++] = signs;
    TRY(improve(self, start, (uint32_t)__builtin_popcountll(component), component));
    if (found->at[start] == head)
        found->at[start] = head_of(self, self->set_count, self->rules->graph_number, FORM_SETS);
    return ZM_OK;
}

static bool is_leaf(const SetGraph *graph, const uint64_t *set, uint32_t v) {
    const Graph *joined = graph->joined;
    size_t degree = 0;
    for (size_t arc = joined->first[v]; arc < joined->first[v + 1]; arc++)
        degree += set_has(set, joined->ends[arc]);
    return degree <= 1;
}

/* Its order starts from its least vertex if that is a leaf, or else from one that is farthest from
 * that. So all paths of one length are spelt alike. */
static zm_status add_large_component(SubgraphKeys *self, uint64_t *rest, uint32_t least) {
    const SetGraph *graph = self->graph;
    size_t start = self->found.count;
    uint32_t count = set_take_component(graph, rest, least);
    if (!is_leaf(graph, union_of(self), least)) {
        for (uint32_t i = 0; i < count; i++)
            set_add(rest, graph->queue[i]);
        set_take_component(graph, rest, graph->queue[count - 1]);
    }
    TRY(spell_lists(self, count));
    return improve(self, start, count, 0);
}

static int compare_components(const void *left, const void *right) {
    const ComponentKey *a = left, *b = right;
    return a->count != b->count ? ORDER(a->count, b->count)
                                : memcmp(a->items, b->items, a->count * sizeof *a->items);
}

static zm_status join_components(SubgraphKeys *self, Position *out) {
    IntList *key = self->component_count > 1 ? &self->rules->key : &self->found;
    if (self->component_count > 1) {
        for (size_t i = 0; i < self->component_count; i++)
            self->components[i].items = self->found.at + self->components[i].start;
        qsort(self->components, self->component_count, sizeof(ComponentKey), compare_components);
        key->count = 0;
        for (const ComponentKey *each = self->components;
             each < self->components + self->component_count; each++)
            TRY(int_list_add(self->rules->context, key, each->items, each->count));
    }
    *out = int_list_position(key, out->turn);
    return ZM_OK;
}

static zm_status refuse_position(SubgraphKeys *self, Position position) {
    Rules *rules = self->rules;
    return fail_in_rules(rules,
                         "key = subgraph takes 1 to %d sets of %s's vertices and nothing else, but "
                         "a position is %s: drop that key, or keep only such sets in a position",
                         MOST_SETS, rules->graph_input->name, position_text(rules, position).text);
}

static zm_status read_sets(SubgraphKeys *self, Position position) {
    const SetGraph *graph = self->graph;
    Context *context = self->rules->context;
    size_t words = graph->words;
    if (!position.count || position.count > MOST_SETS)
        return refuse_position(self, position);
    TRY(memory_grow(context, &self->sets, &self->set_room, (MOST_SETS + 2) * words,
                    sizeof *self->sets));
    TRY(memory_grow(context, &self->places, &self->place_room, graph->graph.order + 1,
                    sizeof *self->places));
    self->set_count = position.count;
    uint64_t *all = memset(self->sets + position.count * words, 0, words * sizeof *all);
    for (uint32_t i = 0; i < position.count; i++) {
        size_t length = 0;
        int64_t integer;
        const char *string = rules_read_item(self->rules, position.items[i], &length, &integer);
        if (!set_read(graph, string, length, integer, self->sets + i * words))
            return refuse_position(self, position);
        for (size_t word = 0; word < words; word++)
            all[word] |= self->sets[i * words + word];
    }
    if (set_trim(graph, all))
        return refuse_position(self, position);
    memcpy(all + words, all, words * sizeof *all);
    return ZM_OK;
}

OUT_OF_LINE zm_status key_of_components(SubgraphKeys *self, Position *position) {
    const SetGraph *graph = self->graph;
    TRY(read_sets(self, *position));
    uint64_t *rest = self->sets + (self->set_count + 1) * graph->words;
    self->found.count = self->component_count = 0;
    for (uint32_t v = 0; (v = set_next(graph, rest, v)) < graph->graph.order;) {
        size_t start = self->found.count;
        if (set_graph_is_small(graph)) {
            uint64_t component = small_component(graph, *rest);
            *rest ^= component;
            TRY(add_small_component(self, component));
        } else {
            TRY(add_large_component(self, rest, v));
        }
        TRY(memory_grow(self->rules->context, &self->components, &self->component_room,
                        self->component_count + 1, sizeof(ComponentKey)));
        self->components[self->component_count++] =
            (ComponentKey){start, self->found.count - start, NULL};
    }
    if (!self->component_count) /* the number of sets still counts */
        TRY(int_list_push(self->rules->context, &self->found,
                          head_of(self, self->set_count, 1, FORM_TINY)));
    return join_components(self, position);
}

zm_status subgraph_key(SubgraphKeys *self, Position *position) {
    const SetGraph *graph = self->graph;
    const uint64_t *sets = (const uint64_t *)position->items;
    uint64_t all = 0;
    for (uint32_t i = 0; i < position->count; i++)
        all |= sets[i];
    /* A symbol has the top bit. */
    bool is_plain = set_graph_is_small(graph) && !(all & ~(graph->small_all & INT64_MAX));
    self->tiny_key = !is_plain || position->count - 1 >= MOST_SETS ? 0
                     : position->count == 1                        ? tiny_key(self, sets, 1, all)
                                            : tiny_key(self, sets, position->count, all);
    if (!self->tiny_key)
        return key_of_components(self, position);
    *position = (Position){&self->tiny_key, 1, position->turn};
    return ZM_OK;
}
