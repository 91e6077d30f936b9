#include "cli/editor.h"

#include <locale.h>
#include <stdio.h>

enum { REMEMBERED_LINES = 200 };

/* By now libedit has set its own handlers. They pass a signal on as if this process had sent it, so
 * SIGINT is taken back: it still ends the read, and its handler learns the true sender. */
static const char *give_prompt(EditLine *line) {
    Editor *editor;
    el_get(line, EL_CLIENTDATA, &editor);
    sigaction(SIGINT, &editor->on_interrupt, NULL);
    return editor->prompt;
}

static bool start(Editor *editor) {
    setlocale(LC_CTYPE, "");
    sigaction(SIGINT, NULL, &editor->on_interrupt);
    editor->line = el_init("zermelo", stdin, stdout, stderr);
    editor->history = history_init();
    if (!editor->line || !editor->history)
        return false;
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, REMEMBERED_LINES);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_PROMPT, give_prompt);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_SIGNAL, 1);
    el_set(editor->line, EL_HIST, history, editor->history);
    el_source(editor->line, NULL);
    return true;
}

const char *editor_read(void *user, const char *prompt) {
    Editor *editor = user;
    if (!editor->line && !start(editor))
        return NULL;
    editor->prompt = prompt;
    int length;
    const char *text = el_gets(editor->line, &length);
    fflush(stdout);
    HistEvent event;
    if (text && length > 1)
        history(editor->history, &event, H_ENTER, text);
    return text;
}

void editor_close(Editor *editor) {
    if (editor->line)
        el_end(editor->line);
    if (editor->history)
        history_end(editor->history);
}
