#include "rules.h"

#include "moves.h"

static bool is_nothing(const int64_t *p, int count) { return count == 1 && *p == NOTHING_MARK; }

/* Starts a callback, unless Python has raised an exception that is still to be passed on. */
static inline bool enter(Rules *rules) {
    job_hold_gil(rules->job);
    rules->job->rules_running += !job_has_failed(rules->job);
    return !job_has_failed(rules->job);
}

/* Ends it, and gives what the library is to be told. */
static inline int leave(Rules *rules, bool is_done) {
    if (!is_done)
        job_fail(rules->job);
    rules->job->rules_running--;
    return !is_done;
}

static inline PyObject *call(Rules *rules, Function function, const int64_t *p, int count,
                             int turn) {
    bool passes_turn = rules->passes_turn && function != SPELL;
    OWNED PyObject *arguments = coder_read(&rules->coder, p, count, passes_turn);
    if (!arguments ||
        (passes_turn && PyTuple_SetItem(arguments, Py_SIZE(arguments) - 1, PyLong_FromLong(turn))))
        return NULL;
    return PyObject_Call(rules->functions[function], arguments, NULL);
}

static bool encode_arguments(Rules *rules, PyObject *position) {
    OWNED PyObject *tuple = PyList_Check(position)    ? PyList_AsTuple(position)
                            : PyTuple_Check(position) ? Py_NewRef(position)
                                                      : NULL;
    if (tuple && (rules->arity < 0 || Py_SIZE(tuple) == rules->arity))
        return coder_add_items(&rules->coder, tuple);
    if (!PyErr_Occurred())
        PyErr_Format(wrong_type_error,
                     "the rules gave the position %.80R, which is not a tuple with one item for "
                     "each of their arguments (for a sum, write parts(a, b))",
                     position);
    return false;
}

static inline bool encode(Rules *rules, PyObject *position) {
    rules->coder.count = 0;
    if (rules->arity == 1)
        return coder_add(&rules->coder, position);
    if (PyTuple_CheckExact(position) && Py_SIZE(position) == rules->arity)
        return coder_add_items(&rules->coder, position);
    return encode_arguments(rules, position);
}

typedef enum Progress { FAILED, WANTS_MORE, HAS_ENOUGH } Progress;

static Progress give_described(Rules *rules, const Move *move, zm_moves *out) {
    const Coder *coder = &rules->coder;
    if (move->has_gain && !rules->is_scored) {
        PyErr_Format(bad_input_error, "move(): gain needs a game with points: write "
                                      "@zermelo.rules(scored=True)");
        return FAILED;
    }
    if (!move->base.ob_size && zm_move(out, &(int64_t){NOTHING_MARK}, 1))
        return HAS_ENOUGH;
    for (Py_ssize_t i = 0; i < move->base.ob_size; i++) {
        if (!encode(rules, move->parts[i]))
            return FAILED;
        if (i)
            zm_move_plus(out, coder->words, coder->count);
        else if (zm_move(out, coder->words, coder->count))
            return HAS_ENOUGH;
    }
    if (move->gain)
        zm_move_gain(out, move->gain);
    if (move->again)
        zm_move_again(out);
    if (move->prefer)
        zm_move_prefer(out, move->prefer);
    if (move->name) {
        const char *name = PyUnicode_AsUTF8AndSize(move->name, NULL);
        if (!name)
            return FAILED;
        zm_move_name(out, name);
    }
    return WANTS_MORE;
}

static inline Progress give(Rules *rules, PyObject *move, zm_moves *out) {
    if (Py_TYPE(move) == move_type)
        return give_described(rules, (Move *)move, out);
    if (!encode(rules, move))
        return FAILED;
    return zm_move(out, rules->coder.words, rules->coder.count) ? HAS_ENOUGH : WANTS_MORE;
}

static inline bool list_moves(Rules *rules, const int64_t *p, int count, int turn, zm_moves *out) {
    OWNED PyObject *moves = call(rules, MOVES, p, count, turn);
    if (moves == Py_None || (moves && (PyLong_Check(moves) || Py_TYPE(moves) == move_type)))
        return PyErr_Format(wrong_type_error,
                            "%R returned %R: yield each move, or return a list of them",
                            rules->functions[MOVES], moves);
    OWNED PyObject *iterator = moves ? PyObject_GetIter(moves) : NULL;
    Progress progress = iterator ? WANTS_MORE : FAILED;
    while (progress == WANTS_MORE) {
        OWNED PyObject *move = PyIter_Next(iterator);
        if (!move)
            return !PyErr_Occurred();
        progress = give(rules, move, out);
    }
    return progress != FAILED;
}

static int on_moves(void *rules, const int64_t *p, int count, int turn, zm_moves *out) {
    if (is_nothing(p, count))
        return 0;
    return !enter(rules) || leave(rules, list_moves(rules, p, count, turn, out));
}

static bool ask_over(Rules *rules, const int64_t *p, int count, int turn, zm_result *out) {
    OWNED PyObject *answer = call(rules, OVER, p, count, turn);
    if (!answer || answer == Py_None || answer == Py_False)
        return answer;
    OWNED PyObject *result = PyObject_CallFunctionObjArgs(rules->functions[RESULT], answer, NULL);
    if (result)
        *out = (zm_result)PyLong_AsLong(result);
    return !PyErr_Occurred();
}

static int on_over(void *rules, const int64_t *p, int count, int turn, zm_result *out) {
    if (is_nothing(p, count))
        return 0;
    return !enter(rules) || leave(rules, ask_over(rules, p, count, turn, out));
}

static bool ask_key(Rules *rules, const int64_t *p, int count, int turn, zm_moves *out) {
    OWNED PyObject *key = call(rules, KEY, p, count, turn);
    rules->coder.count = 0;
    if (!key || !coder_add(&rules->coder, key))
        return false;
    /* The outer mark is dropped, so that a key of small integers stays one. */
    const int64_t *words = rules->coder.words;
    bool is_tuple = *words<OBJECT_MARK && * words> TUPLE_MARK + 1;
    zm_move(out, words + is_tuple, rules->coder.count - is_tuple);
    return true;
}

static int on_key(void *rules, const int64_t *p, int count, int turn, zm_moves *out) {
    if (is_nothing(p, count))
        return zm_move(out, p, count), 0;
    return !enter(rules) || leave(rules, ask_key(rules, p, count, turn, out));
}

static bool ask_text(Rules *rules, Function function, const int64_t *p, int count, int turn,
                     const char **out) {
    OWNED PyObject *answer = call(rules, function, p, count, turn);
    OWNED PyObject *text = answer ? PyObject_Str(answer) : NULL;
    Py_CLEAR(rules->text);
    rules->text = text ? PyUnicode_AsEncodedString(text, "utf-8", "backslashreplace") : NULL;
    return rules->text && (*out = PyBytes_AsString(rules->text));
}

static int on_show(void *rules, const int64_t *p, int count, int turn, const char **out) {
    *out = "-";
    if (is_nothing(p, count))
        return 0;
    return !enter(rules) || leave(rules, ask_text(rules, SHOW, p, count, turn, out));
}

static int on_spell(void *rules, const int64_t *p, int count, const char **out) {
    bool is_plain = true;
    for (int i = 0; i < count; i++)
        is_plain &= p[i] >= LEAST_PLAIN;
    *out = is_plain ? NULL : "-";
    if (is_plain || is_nothing(p, count))
        return 0;
    return !enter(rules) || leave(rules, ask_text(rules, SPELL, p, count, 0, out));
}

/* Takes one parameter from what `with_lengths` gives. */
static PyObject *read_parameter(const int64_t **at, int depth, bool is_text) {
    int64_t first = *(*at)++;
    if (!depth && !is_text)
        return PyLong_FromLongLong(first);
    if (!depth) {
        OWNED PyObject *bytes = PyBytes_FromStringAndSize(NULL, first);
        for (int64_t i = 0; bytes && i < first; i++)
            PyBytes_AsString(bytes)[i] = (char)*(*at)++;
        return bytes ? text_decode(PyBytes_AsString(bytes), (size_t)first) : NULL;
    }
    PyObject *tuple = PyTuple_New(first);
    for (int64_t i = 0; tuple && i < first; i++) {
        PyObject *item = read_parameter(at, depth - 1, is_text);
        if (!item || PyTuple_SetItem(tuple, i, item) != 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

static bool give_start(Rules *rules, const int64_t *p, zm_moves *out) {
    const char *shapes = PyBytes_AsString(rules->shapes);
    OWNED PyObject *parameters = PyTuple_New(PyBytes_Size(rules->shapes));
    for (Py_ssize_t i = 0; parameters && i < Py_SIZE(parameters); i++) {
        PyObject *item = read_parameter(&p, shapes[i] / 2, shapes[i] % 2);
        if (!item || PyTuple_SetItem(parameters, i, item) != 0)
            return false;
    }
    if (!parameters)
        return false;
    if (rules->functions[START] == Py_None)
        return give(rules, rules->arity == 1 ? PyTuple_GetItem(parameters, 0) : parameters, out);
    OWNED PyObject *start = PyObject_Call(rules->functions[START], parameters, NULL);
    return start && give(rules, start, out);
}

static int on_start(void *rules, const int64_t *p, int count, zm_moves *out) {
    (void)count;
    return !enter(rules) || leave(rules, give_start(rules, p, out));
}

bool rules_init(Rules *rules, PyObject *description, zm_callbacks *out) {
    *out = (zm_callbacks){.size = sizeof *out, .user = rules, .with_lengths = 1};
    PyObject *functions, *shapes;
    int stuck, endless;
    if (!PyArg_ParseTuple(description, "O!isSppii(zz)", &PyTuple_Type, &functions, &rules->arity,
                          &out->params, &shapes, &out->partisan, &out->scored, &stuck, &endless,
                          &out->players[0], &out->players[1]))
        return false;
    for (Function function = 0; function < FUNCTION_COUNT; function++)
        if (!(rules->functions[function] = Py_XNewRef(PyTuple_GetItem(functions, function))))
            return false;
    rules->shapes = Py_NewRef(shapes);
    rules->passes_turn = out->partisan;
    rules->is_scored = out->scored;
    out->stuck = (zm_result)stuck;
    out->endless = (zm_result)endless;
    out->moves = on_moves;
    out->start = on_start;
    out->spell = on_spell;
    out->over = rules->functions[OVER] == Py_None ? NULL : on_over;
    out->key = rules->functions[KEY] == Py_None ? NULL : on_key;
    out->show = rules->functions[SHOW] == Py_None ? NULL : on_show;
    return coder_init(&rules->coder);
}

int rules_traverse(const Rules *rules, visitproc visit, void *arg) {
    for (Function function = 0; function < FUNCTION_COUNT; function++)
        Py_VISIT(rules->functions[function]);
    Py_VISIT(rules->coder.objects);
    Py_VISIT(rules->coder.places);
    return 0;
}

void rules_free(Rules *rules) {
    for (Function function = 0; function < FUNCTION_COUNT; function++)
        Py_CLEAR(rules->functions[function]);
    Py_CLEAR(rules->shapes);
    Py_CLEAR(rules->text);
    coder_free(&rules->coder);
}
