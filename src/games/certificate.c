#include "games/certificate.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

enum { BUFFER_SIZE = 1 << 16, POLL_INTERVAL = 64 };

static const char hex_digits[] = "0123456789abcdef";

struct Certificate {
    Context *context;
    SafeFile *file;
    zm_status status;
    bool line_has_text;
    unsigned polls;
    XXH64_state_t checksum;
    size_t used;
    char buffer[BUFFER_SIZE];
};

static void flush(Certificate *certificate) {
    XXH64_update(&certificate->checksum, certificate->buffer, certificate->used);
    if (certificate->status == ZM_OK)
        certificate->status =
            safe_file_write(certificate->file, certificate->buffer, certificate->used);
    certificate->used = 0;
}

static void put_char(Certificate *certificate, char character) {
    if (certificate->used == BUFFER_SIZE)
        flush(certificate);
    certificate->buffer[certificate->used++] = character;
}

static void put_bytes(Certificate *certificate, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        put_char(certificate, bytes[i]);
}

static void put_number(Certificate *certificate, int64_t number) {
    char digits[WIDE_DIGITS];
    put_bytes(certificate, digits, wide_write(number, digits));
}

static void begin_word(Certificate *certificate) {
    if (certificate->line_has_text)
        put_char(certificate, ' ');
    certificate->line_has_text = true;
}

zm_status certificate_begin(Context *context, SafeFile *file, int version, const char *game,
                            Certificate **out) {
    Certificate *certificate = *out = memory_new(context, 1, sizeof *certificate);
    if (!certificate)
        return ZM_LIMIT;
    certificate->context = context;
    certificate->file = file;
    XXH64_reset(&certificate->checksum, 0);
    certificate_word(certificate, "zermelo certificate");
    certificate_number(certificate, version);
    certificate_break(certificate);
    certificate_word(certificate, "game");
    certificate_word(certificate, game);
    return ZM_OK;
}

void certificate_break(Certificate *certificate) {
    if (certificate->line_has_text)
        put_char(certificate, '\n');
    certificate->line_has_text = false;
}

void certificate_line(Certificate *certificate, const char *format, ...) {
    certificate_break(certificate);
    if (certificate->used > BUFFER_SIZE / 2)
        flush(certificate);
    size_t room = BUFFER_SIZE - certificate->used;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(certificate->buffer + certificate->used, room, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= room) {
        certificate->status =
            fail_limit(certificate->context, "a line of the certificate is too long to format");
        return;
    }
    certificate->used += (size_t)length;
    certificate->line_has_text = length > 0;
}

void certificate_word(Certificate *certificate, const char *word) {
    begin_word(certificate);
    put_bytes(certificate, word, strlen(word));
}

void certificate_number(Certificate *certificate, int64_t number) {
    begin_word(certificate);
    put_number(certificate, number);
}

void certificate_string(Certificate *certificate, const char *bytes, size_t size) {
    certificate_word(certificate, "\"");
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte > ' ' && byte <= '~' && byte != '%') {
            put_char(certificate, bytes[i]);
        } else {
            put_char(certificate, '%');
            put_char(certificate, hex_digits[byte >> 4]);
            put_char(certificate, hex_digits[byte & 15]);
        }
    }
}

/* A list of each vertex's neighbours, and one of their labels. */
static void write_graph(Certificate *certificate, const Value *value) {
    Graph graph;
    graph_view(value, &graph);
    certificate_word(certificate, "[ [");
    for (uint32_t v = 0; v < graph.order; v++) {
        uint32_t room[SMALL_ORDER];
        size_t count;
        const uint32_t *ends = graph_neighbours(&graph, v, room, &count);
        certificate_word(certificate, "[");
        for (size_t i = 0; i < count; i++)
            certificate_number(certificate, ends[i] + 1);
        certificate_word(certificate, "]");
    }
    certificate_word(certificate, "] [");
    for (uint32_t v = 0; v < graph.order; v++) {
        char room[WIDE_DIGITS];
        const char *label = graph_label(&graph, v, room);
        certificate_string(certificate, label, strlen(label));
    }
    certificate_word(certificate, "] ]");
}

void certificate_value(Certificate *certificate, const Value *value) {
    if (value_is_graph(value)) {
        write_graph(certificate, value);
    } else if (value->kind == VALUE_LIST) {
        certificate_word(certificate, "[");
        for (size_t i = 0; i < value->count; i++)
            certificate_value(certificate, &value->items[i]);
        certificate_word(certificate, "]");
    } else if (value->kind == VALUE_TEXT) {
        certificate_string(certificate, value->text, strlen(value->text));
    } else {
        certificate_number(certificate, value_int64(value));
    }
}

void certificate_position(Certificate *certificate, const Rules *rules, Position position) {
    for (uint32_t i = 0; i < position.count; i++) {
        size_t length;
        int64_t integer;
        const char *text = rules_read_item(rules, position.items[i], &length, &integer);
        if (text)
            certificate_string(certificate, text, length);
        else
            certificate_number(certificate, integer);
    }
}

static void put_range(Certificate *certificate, bool is_first, size_t low, size_t high) {
    if (!is_first)
        put_char(certificate, ',');
    put_number(certificate, (int64_t)low);
    if (high > low) {
        put_char(certificate, '-');
        put_number(certificate, (int64_t)high);
    }
}

/* The first vertex from `from` on whose bit is `wanted`, or else `order`. */
static size_t next_with_bit(const uint64_t *bits, size_t order, size_t from, bool wanted) {
    for (; from < order; from = (from | 63) + 1) {
        uint64_t word = (wanted ? bits[from / 64] : ~bits[from / 64]) >> from % 64;
        if (word) {
            size_t found = from + (size_t)__builtin_ctzll(word);
            return found < order ? found : order;
        }
    }
    return order;
}

static size_t decimal_length(size_t number) {
    size_t length = 1;
    for (; number >= 10; number /= 10)
        length++;
    return length;
}

void certificate_set(Certificate *certificate, const uint64_t *bits, size_t order) {
    size_t end = 0, ranges_length = 0;
    for (size_t low; (low = next_with_bit(bits, order, end, true)) < order;) {
        end = next_with_bit(bits, order, low, false);
        ranges_length += decimal_length(low) + 1 + (end - low > 1 ? decimal_length(end) + 1 : 0);
    }
    begin_word(certificate);
    if ((end + 3) / 4 + 2 < ranges_length || end == 0) {
        put_char(certificate, 'x');
        for (size_t v = 0; v < end; v += 4) {
            unsigned within = end - v < 4 ? (1U << (end - v)) - 1 : 15;
            put_char(certificate, hex_digits[bits[v / 64] >> v % 64 & within]);
        }
        return;
    }
    end = 0;
    for (size_t low; (low = next_with_bit(bits, order, end, true)) < order;) {
        bool is_first = end == 0;
        end = next_with_bit(bits, order, low, false);
        put_range(certificate, is_first, low, end - 1);
    }
}

void certificate_vertices(Certificate *certificate, const uint32_t *vertices, size_t count) {
    certificate_word(certificate, count ? "" : "x");
    for (size_t first = 0, last; first < count; first = last + 1) {
        for (last = first; last + 1 < count && vertices[last + 1] == vertices[last] + 1;)
            last++;
        put_range(certificate, first == 0, vertices[first], vertices[last]);
    }
}

void certificate_source(Certificate *certificate, const char *bytes, size_t size) {
    size_t at = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (at < size) {
        certificate_break(certificate);
        certificate_word(certificate, "|");
        for (; at < size && bytes[at] != '\n' && bytes[at] != '\r'; at++)
            put_char(certificate, bytes[at]);
        at += at + 1 < size && bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : 1;
    }
}

zm_status certificate_poll(Certificate *certificate) {
    if (certificate->status == ZM_OK && certificate->polls++ % POLL_INTERVAL == 0)
        certificate->status = context_poll(certificate->context);
    return certificate->status;
}

zm_status certificate_end(Certificate *certificate, zm_status status) {
    if (status == ZM_OK) {
        certificate_break(certificate);
        flush(certificate);
        certificate_line(certificate, "end %016" PRIx64 "\n", XXH64_digest(&certificate->checksum));
        flush(certificate);
        status = certificate->status;
    }
    if (certificate)
        memory_free(certificate->context, certificate);
    return status;
}
