#include "question/output.h"

#include "question/question.h"

zm_status output_conclude_table(Question *question) {
    columns_footer(question->output.format, &question->output.text);
    return text_status(&question->output.text);
}

Face field_face(Field field) {
    ValueKind kind = field_table[field].kind;
    return field == FIELD_GENUS                       ? FACE_GENUS
           : field == FIELD_OUTCOME                   ? FACE_CLASS
           : kind == VALUE_TEXT || kind == VALUE_GAME ? FACE_WORDS
                                                      : FACE_NUMBER;
}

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

zm_status output_result(Output *output, const char *const *names, const Value *cells,
                        size_t count) {
    if (output->format == FORMAT_JSONL) {
        write_json_object(&output->text, names, cells, count);
        text_add_char(&output->text, '\n');
    }
    TRY(output_show(output, names, cells, count));
    return output_keep(output, names, cells, count);
}
