#include "expr/translate.h"

#include "base/memory.h"
#include "expr/library.h"

typedef struct Writer {
    const Tree *tree;
    Translation *out;
    Text *lua;
} Writer;

static void note_line(Writer *writer, Place place) {
    Translation *out = writer->out;
    if (!writer->lua->failed && memory_grow(writer->tree->context, &out->lines, &out->line_room,
                                            out->line_count + 1, sizeof place) == ZM_OK)
        out->lines[out->line_count++] = place;
    else
        writer->lua->failed = true;
}

static void start_line(Writer *writer, Place place) {
    text_add_char(writer->lua, '\n');
    note_line(writer, place);
}

/* Copies source that lies in the node and in none of its children. */
static void copy(Writer *writer, const Node *node, size_t start, size_t end) {
    const char *source = writer->tree->source;
    text_add_bytes(writer->lua, source + start, end - start);
    for (size_t i = start; i < end; i++)
        if (source[i] == '\n' || (source[i] == '\r' && source[i + 1] != '\n'))
            note_line(writer, node->place);
}

static void write_node(Writer *writer, const Node *node);

static void write_as_it_is(Writer *writer, const Node *node) {
    size_t copied = node->place.start;
    for (const Node *child = node->first; child; child = child->next) {
        copy(writer, node, copied, child->place.start);
        write_node(writer, child);
        copied = child->place.end;
    }
    copy(writer, node, copied, node->place.end);
}

static void write_children(Writer *writer, const Node *node, const char *between) {
    for (const Node *child = node->first; child; child = child->next) {
        write_node(writer, child);
        if (child->next)
            text_add(writer->lua, between);
    }
}

/* Items of a list, and variables, may rightly hold values of several types. */
static bool may_vary_in_type(const Node *node) {
    node = node_ungrouped(node);
    return node->kind == NODE_INDEX || node->kind == NODE_LOCAL;
}

static void write_operation(Writer *writer, const Node *node) {
    bool is_equality = node->op == OP_EQUAL || node->op == OP_UNEQUAL;
    start_line(writer, node->place);
    text_format(writer->lua, LIBRARY_OPERATION "%d(", node->op);
    write_children(writer, node, ", ");
    if (is_equality)
        text_add(writer->lua, may_vary_in_type(node->first) || may_vary_in_type(node->last)
                                  ? ", true"
                                  : ", false");
    text_add_char(writer->lua, ')');
}

static void write_value(Writer *writer, const Node *node) {
    const Tree *tree = writer->tree;
    switch (node->kind) {
    case NODE_INTEGER:
        text_format(writer->lua, " %s ", wide_text(node->number).text);
        break;
    case NODE_NUMERAL:
        text_format(writer->lua, " " LIBRARY_NUMERALS "['%.*s']", TEXT_AT(tree, node->place));
        break;
    case NODE_NAME:
        text_add(writer->lua, tree->names[node->number]);
        break;
    case NODE_GLOBAL:
        text_format(writer->lua, "_ENV.%.*s", TEXT_AT(tree, node->place));
        break;
    case NODE_OPERATION:
        write_operation(writer, node);
        break;
    case NODE_AND:
    case NODE_OR:
        write_children(writer, node, node->kind == NODE_AND ? " and " : " or ");
        break;
    case NODE_NOT:
        text_add(writer->lua, " not ");
        write_node(writer, node->first);
        break;
    default:
        if (node->first)
            start_line(writer, node->place);
        write_as_it_is(writer, node);
    }
}

static void write_node(Writer *writer, const Node *node) {
    const char *guard = node->refuses_zero                           ? LIBRARY_CONDITION
                        : node->is_key && node->kind != NODE_INTEGER ? LIBRARY_KEY
                                                                     : NULL;
    if (guard) {
        start_line(writer, node->place);
        text_format(writer->lua, "%s(", guard);
    }
    write_value(writer, node);
    if (guard)
        text_add_char(writer->lua, ')');
}

zm_status translate(const Tree *tree, Translation *out) {
    out->lua = text_new(tree->context);
    Writer writer = {tree, out, &out->lua};
    note_line(&writer, tree->root->place);
    size_t count = 0;
    for (size_t i = 0; i < tree->name_count; i++)
        if (tree->used[i])
            text_format(&out->lua, "%s%s", count++ ? ", " : "local ", tree->names[i]);
    text_add(&out->lua, count ? " = ...; return (" : "return (");
    write_node(&writer, tree->root);
    text_add_char(&out->lua, ')');
    return text_status(&out->lua);
}

void translation_free(Translation *translation) {
    if (translation->lua.context) {
        memory_free(translation->lua.context, translation->lines);
        text_free(&translation->lua);
    }
}
