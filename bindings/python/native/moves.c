#include "moves.h"

#include <stddef.h>

typedef enum Keyword { GAIN, AGAIN, NAME, PREFER, KEYWORD_COUNT } Keyword;
static const char *const spellings[KEYWORD_COUNT] = {"gain", "again", "name", "prefer"};
static PyObject *keywords[KEYWORD_COUNT];

bool moves_prepare(void) {
    for (Keyword keyword = 0; keyword < KEYWORD_COUNT; keyword++)
        if (!(keywords[keyword] = PyUnicode_InternFromString(spellings[keyword])))
            return false;
    return true;
}

static Move *move_new(PyObject *const *parts, Py_ssize_t count) {
    Move *move = PyObject_Malloc(sizeof *move + (size_t)count * sizeof(PyObject *));
    if (!move)
        return (Move *)PyErr_NoMemory();
    *move = (Move){0};
    PyObject_InitVar(&move->base, move_type, count);
    for (Py_ssize_t i = 0; i < count; i++)
        move->parts[i] = Py_NewRef(parts[i]);
    return move;
}

static void dealloc(PyObject *self) {
    Move *move = (Move *)self;
    for (Py_ssize_t i = 0; i < move->base.ob_size; i++)
        Py_DECREF(move->parts[i]);
    Py_XDECREF(move->name);
    PyTypeObject *type = Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF(type);
}

static PyObject *make_parts(PyObject *module, PyObject *const *parts, Py_ssize_t count) {
    (void)module;
    for (Py_ssize_t i = 0; i < count; i++)
        if (Py_TYPE(parts[i]) == move_type)
            return PyErr_Format(wrong_type_error,
                                "parts() takes positions: write move(parts(a, b, c), ...)");
    return (PyObject *)move_new(parts, count);
}

static Keyword find_keyword(PyObject *name) {
    Keyword keyword = 0;
    while (keyword < KEYWORD_COUNT && name != keywords[keyword])
        keyword++;
    if (keyword == KEYWORD_COUNT)
        for (keyword = 0; keyword < KEYWORD_COUNT && PyUnicode_Compare(name, keywords[keyword]);)
            keyword++;
    return keyword;
}

static bool read_integer(Keyword keyword, PyObject *value, int64_t *out) {
    int overflow = 0;
    bool is_integer = PyLong_CheckExact(value) || PyIndex_Check(value);
    *out = is_integer ? PyLong_AsLongLongAndOverflow(value, &overflow) : -1;
    if (!is_integer || overflow)
        PyErr_Format(overflow ? bad_input_error : wrong_type_error,
                     "move(): %s must be an integer of 64 bits, and is %.60R", spellings[keyword],
                     value);
    return *out != -1 || !PyErr_Occurred();
}

static bool describe(Move *move, PyObject *name, PyObject *value) {
    Keyword keyword = find_keyword(name);
    switch (keyword) {
    case GAIN:
        move->has_gain = true;
        return read_integer(keyword, value, &move->gain);
    case PREFER:
        return read_integer(keyword, value, &move->prefer);
    case AGAIN: {
        int truth = PyObject_IsTrue(value);
        move->again = truth > 0;
        return truth >= 0;
    }
    case NAME:
        Py_CLEAR(move->name);
        return value == Py_None || (move->name = PyObject_Str(value));
    default:
        return PyErr_Format(wrong_type_error,
                            "move() has no argument %R: it takes gain, again, name and prefer",
                            name);
    }
}

static PyObject *make_move(PyObject *module, PyObject *const *values, Py_ssize_t count,
                           PyObject *names) {
    (void)module;
    if (count != 1)
        return PyErr_Format(wrong_type_error,
                            "move() takes one position, and then keywords: write move((x, y), "
                            "gain=1), or for a sum move(parts(a, b), gain=1)");
    const Move *inner = Py_TYPE(values[0]) == move_type ? (Move *)values[0] : NULL;
    Move *move = inner ? move_new(inner->parts, inner->base.ob_size) : move_new(values, 1);
    if (move && inner) {
        memcpy(&move->gain, &inner->gain, offsetof(Move, parts) - offsetof(Move, gain));
        Py_XINCREF(move->name);
    }
    for (Py_ssize_t i = 0, size = names ? PyTuple_Size(names) : 0; move && i < size; i++)
        if (!describe(move, PyTuple_GetItem(names, i), values[1 + i]))
            Py_CLEAR(move);
    return (PyObject *)move;
}

PyMethodDef move_functions[] = {
    {"move", (PyCFunction)(void (*)(void))make_move, METH_FASTCALL | METH_KEYWORDS,
     "move(position, /, *, gain=0, again=False, name=None, prefer=0)\n--\n\n"
     "A move to a position, or to `parts`, for rules to yield.\n\n"
     "The mover gets `gain` points, and moves once more if `again` is true. `name` is what a\n"
     "match calls the move. Moves with a greater `prefer` are searched first."},
    {"parts", (PyCFunction)(void (*)(void))make_parts, METH_FASTCALL,
     "parts(*positions)\n--\n\n"
     "A sum of independent positions, for rules to yield. Each later move is made in one part."},
    {0}};

static PyType_Slot slots[] = {
    SLOT(tp_dealloc, dealloc), {Py_tp_doc, "What `move` and `parts` return."}, {0}};

PyType_Spec move_spec = {"zermelo.Move", sizeof(Move), sizeof(PyObject *),
                         Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
