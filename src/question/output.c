#include "question/output.h"

#include "print/columns.h"

enum { LINE_WIDTH = 80 };

zm_status output_flush(Output *output) {
    Text *text = &output->text;
    TRY(text_status(text));
    zm_status status =
        text->length ? output->sink(output->sink_user, text->bytes, text->length) : ZM_OK;
    text_cut(text, 0);
    return output->outlasts_reader && *output->pipe_closed ? ZM_OK : status;
}

zm_status output_keep(Output *output, const char *const *names, const Value *cells, size_t count) {
    return output->row_sink(output->row_user, names, cells, count, true);
}

zm_status output_result(Output *output, const char *const *names, const Value *cells, size_t count,
                        bool json) {
    if (json) {
        write_json_object(&output->text, names, cells, count);
        text_add_char(&output->text, '\n');
    }
    TRY(output_row(output, names, cells, count));
    return output_keep(output, names, cells, count);
}

static void write_wrapped(Text *out, const char *line, size_t length) {
    while (length > LINE_WIDTH && *line != ' ') {
        size_t cut = LINE_WIDTH;
        while (cut && line[cut] != ' ')
            cut--;
        if (!cut)
            cut = strcspn(line, " \n");
        if (cut >= length)
            break;
        size_t next = cut + strspn(line + cut, " ");
        while (line[cut - 1] == ' ')
            cut--;
        text_add_bytes(out, line, cut);
        text_add_char(out, '\n');
        line += next;
        length -= next;
    }
    text_add_bytes(out, line, length);
    text_add_char(out, '\n');
}

void write_paragraph(Text *out, const char *prose) {
    while (*prose) {
        size_t length = strcspn(prose, "\n");
        write_wrapped(out, prose, length);
        prose += length + (prose[length] == '\n');
    }
}
