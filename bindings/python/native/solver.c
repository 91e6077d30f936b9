/* native.Solver: a zm_solver with one game at most, and that game's matches. It alone holds the
 * library's handles, so none can be released while a question runs. */
#include "rows.h"
#include "rules.h"

#include <unistd.h>

typedef struct Solver {
    PyObject base;
    zm_solver *solver;
    zm_game *game;
    zm_match **matches; /* Python knows each by its index, and a closed one is NULL */
    size_t match_count;
    Rules rules;
    PyObject *note, *is_on_main_thread; /* functions */
    /* After a fork the handles may be in any state, and may wait for threads that are not there. */
    pid_t process;
    bool is_busy;
} Solver;

/* Solver(note, is_on_main_thread) */
static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *note, *is_on_main_thread;
    if (!PyArg_ParseTuple(arguments, "OO", &note, &is_on_main_thread))
        return NULL;
    OWNED PyObject *object = PyType_GenericAlloc(type, 0);
    Solver *self = (Solver *)object;
    if (!self)
        return NULL;
    self->note = Py_NewRef(note);
    self->is_on_main_thread = Py_NewRef(is_on_main_thread);
    self->process = getpid();
    return (self->solver = zm_new()) ? Py_NewRef(object) : PyErr_NoMemory();
}

/* Any cycle passes through a function or a dict, which the collector can clear. */
static int traverse(PyObject *object, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE(object));
    return rules_traverse(&((Solver *)object)->rules, visit, arg);
}

static void dealloc(PyObject *object) {
    Solver *self = (Solver *)object;
    PyObject_GC_UnTrack(object);
    if (self->process == getpid()) {
        for (size_t i = 0; i < self->match_count; i++)
            zm_match_close(self->matches[i]);
        zm_game_close(self->game);
        zm_free(self->solver);
    }
    free((void *)self->matches);
    rules_free(&self->rules);
    Py_XDECREF(self->note);
    Py_XDECREF(self->is_on_main_thread);
    object_free(object);
}

/* Other threads wait for Python's own lock, so only a callback finds the solver busy. */
static bool is_idle(const Solver *self) {
    return !self->is_busy ||
           PyErr_Format(bad_input_error,
                        "a game cannot be asked while it is calling your code: wait for its "
                        "answer, or ask another game");
}

static bool claim(Solver *self) { return is_idle(self) && (self->is_busy = true); }

/* What a job does, with the GIL released. */
typedef struct Work {
    zm_status (*run)(Solver *self, struct Work *work);
    const char *name, *text;
    zm_callbacks callbacks;
    zm_request *request;
    zm_status refusal; /* of the request's words; then nothing runs */
    zm_match **match;
    Rows *rows;
    size_t count;
} Work;

/* Takes a solver that is claimed, and frees the work's request. `rows` may be None, as may `input`.
 */
static PyObject *perform(Solver *self, Work work, PyObject *rows, PyObject *input) {
    PyObject *result = NULL;
    OWNED PyObject *is_main = PyObject_CallNoArgs(self->is_on_main_thread);
    Job job = {.solver = self->solver,
               .note = self->note,
               .input = input == Py_None ? NULL : input,
               .is_on_main_thread = is_main == Py_True};
    work.rows = Py_TYPE(rows) == rows_type ? (Rows *)rows : NULL;
    if (is_main && work.rows && work.rows->is_in_use) {
        PyErr_Format(PyExc_RuntimeError, "the rows are in use");
    } else if (is_main) {
        Py_INCREF((PyObject *)self); /* for good, if the interpreter exits meanwhile */
        if (work.rows)
            work.rows->is_in_use = true;
        zm_on_row(self->solver, work.rows ? rows_add : NULL, work.rows);
        self->rules.job = &job;
        if (job_begin(&job))
            result = job_end(&job, work.refusal ? work.refusal : work.run(self, &work));
        self->rules.job = NULL;
        if (work.rows)
            work.rows->is_in_use = false;
        Py_DECREF((PyObject *)self);
    }
    zm_request_free(work.request);
    self->is_busy = false;
    if (result && work.rows && work.rows->is_full) {
        Py_CLEAR(result);
        PyErr_Format(limit_error,
                     "the rows do not fit in memory: ask for fewer, pick some with where=, or "
                     "write them to a file with format= and output=");
    }
    return result;
}

static zm_status open_game(Solver *self, Work *work) {
    if (work->callbacks.size)
        return zm_game_open_callbacks(self->solver, work->name, &work->callbacks, &self->game);
    return work->text ? zm_game_open_source(self->solver, work->name, work->text, &self->game)
                      : zm_game_open(self->solver, work->name, &self->game);
}

static PyObject *solver_open(PyObject *object, PyObject *arguments) {
    Solver *self = (Solver *)object;
    Work work = {.run = open_game};
    PyObject *rules;
    if (!PyArg_ParseTuple(arguments, "yzO", &work.name, &work.text, &rules))
        return NULL;
    if (self->game || self->rules.functions[MOVES])
        return PyErr_Format(PyExc_RuntimeError, "the solver has a game");
    if ((rules != Py_None && !rules_init(&self->rules, rules, &work.callbacks)) || !claim(self))
        return NULL;
    return perform(self, work, Py_None, Py_None);
}

static PyObject *solver_parameter(PyObject *object, PyObject *index) {
    size_t number = PyLong_AsSize_t(index);
    return PyErr_Occurred()
               ? NULL
               : Py_BuildValue("z", zm_game_parameter(((Solver *)object)->game, number));
}

/* A word is (name, value), or (None, operand). Gives -1 with an exception. */
static int add_word(zm_request *request, PyObject *word) {
    const char *name;
    PyObject *value;
    long long low, high;
    if (!PyArg_ParseTuple(word, "zO", &name, &value))
        return -1;
    if (PyBytes_Check(value))
        return (int)(name ? zm_set_text(request, name, PyBytes_AsString(value))
                          : zm_add_operand(request, PyBytes_AsString(value)));
    if (PyByteArray_Check(value))
        return (int)zm_set_notation(request, name, PyByteArray_AsString(value));
    if (PyTuple_Check(value))
        return PyArg_ParseTuple(value, "LL", &low, &high)
                   ? (int)zm_set_range(request, name, low, high)
                   : -1;
    low = PyLong_AsLongLong(value);
    return PyErr_Occurred() ? -1 : (int)zm_set_integer(request, name, low);
}

/* Claims the solver, unless it returns false with an exception. */
static bool make_request(Solver *self, const char *verb, PyObject *words, Work *work) {
    if (!claim(self))
        return false;
    int status = (int)zm_request_new(self->solver, verb, &work->request);
    for (Py_ssize_t i = 0; status == ZM_OK && i < PyTuple_Size(words); i++)
        status = add_word(work->request, PyTuple_GetItem(words, i));
    if (status >= 0) {
        work->refusal = (zm_status)status;
        return true;
    }
    zm_request_free(work->request);
    return self->is_busy = false;
}

static zm_status run_request(Solver *self, Work *work) {
    if (!work->rows)
        return zm_run_with_text(work->request, self->game);
    if (work->name)
        return rows_fill(work->rows, work->request, self->game, work->name, work->count);
    return zm_run(work->request, self->game);
}

static PyObject *solver_run(PyObject *object, PyObject *arguments) {
    Solver *self = (Solver *)object;
    Work work = {.run = run_request};
    const char *verb;
    PyObject *words, *rows, *input;
    Py_ssize_t count = 0;
    if (!PyArg_ParseTuple(arguments, "sO!OO|sn", &verb, &PyTuple_Type, &words, &rows, &input,
                          &work.name, &count))
        return NULL;
    if (input != Py_None && !PyIter_Check(input))
        return PyErr_Format(PyExc_TypeError, "the input must be an iterator");
    work.count = (size_t)count;
    return make_request(self, verb, words, &work) ? perform(self, work, rows, input) : NULL;
}

/* Makes sure that a match has a place at this index, which Python chooses. */
static zm_match **find_match(Solver *self, Py_ssize_t index) {
    if (!is_idle(self))
        return NULL;
    if (index < 0 || (size_t)index > self->match_count)
        return (zm_match **)PyErr_Format(PyExc_RuntimeError, "the match is out of reach");
    if ((size_t)index == self->match_count) {
        zm_match **matches =
            (zm_match **)realloc((void *)self->matches, (self->match_count + 1) * sizeof(void *));
        if (!matches)
            return (zm_match **)PyErr_NoMemory();
        self->matches = matches;
        matches[self->match_count++] = NULL;
    }
    return &self->matches[index];
}

static zm_status open_match(Solver *self, Work *work) {
    zm_match_close(*work->match);
    return zm_match_open(work->request, self->game, work->match);
}

static PyObject *solver_open_match(PyObject *object, PyObject *arguments) {
    Solver *self = (Solver *)object;
    Work work = {.run = open_match};
    Py_ssize_t index;
    PyObject *words;
    if (!PyArg_ParseTuple(arguments, "nO!", &index, &PyTuple_Type, &words) ||
        !(work.match = find_match(self, index)) || !make_request(self, "play", words, &work))
        return NULL;
    return perform(self, work, Py_None, Py_None);
}

static zm_status step_match(Solver *self, Work *work) {
    zm_match *match = *work->match;
    if (!strcmp(work->name, "look")) {
        zm_status status = zm_match_look(match);
        return status == ZM_OK && work->rows && rows_add(work->rows, self->solver) ? ZM_LIMIT
                                                                                   : status;
    }
    if (!strcmp(work->name, "moves"))
        return zm_match_moves(match);
    if (!strcmp(work->name, "play"))
        return zm_match_play(match, work->text);
    return zm_match_undo(match);
}

static PyObject *solver_step_match(PyObject *object, PyObject *arguments) {
    Solver *self = (Solver *)object;
    Work work = {.run = step_match};
    Py_ssize_t index;
    PyObject *rows;
    if (!PyArg_ParseTuple(arguments, "nsyO", &index, &work.name, &work.text, &rows) ||
        !(work.match = find_match(self, index)) || !claim(self))
        return NULL;
    return perform(self, work, rows, Py_None);
}

static PyObject *solver_close_match(PyObject *object, PyObject *index) {
    zm_match **match = find_match((Solver *)object, PyLong_AsSsize_t(index));
    if (!match)
        return NULL;
    zm_match_close(*match);
    *match = NULL;
    Py_RETURN_NONE;
}

static PyMethodDef methods[] = {{"open", solver_open, METH_VARARGS, NULL},
                                {"parameter", solver_parameter, METH_O, NULL},
                                {"run", solver_run, METH_VARARGS, NULL},
                                {"open_match", solver_open_match, METH_VARARGS, NULL},
                                {"step_match", solver_step_match, METH_VARARGS, NULL},
                                {"close_match", solver_close_match, METH_O, NULL},
                                {0}};

static PyType_Slot slots[] = {SLOT(tp_new, create),
                              SLOT(tp_dealloc, dealloc),
                              SLOT(tp_traverse, traverse),
                              {Py_tp_methods, methods},
                              {0}};

PyType_Spec solver_spec = {"zermelo._lib.native.Solver", sizeof(Solver), 0,
                           Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC, slots};
