#include "moves.h"

PyObject *bad_input_error, *wrong_type_error, *limit_error;
PyTypeObject *cells_type, *rows_type, *move_type, *solver_type;

static bool add_type(PyObject *module, PyType_Spec *spec, PyTypeObject **out) {
    *out = (PyTypeObject *)PyType_FromSpec(spec);
    return *out && PyModule_AddType(module, *out) == 0;
}

static bool find_errors(void) {
    OWNED PyObject *errors = PyImport_ImportModule("zermelo._errors");
    return errors && (bad_input_error = PyObject_GetAttrString(errors, "BadInput")) &&
           (wrong_type_error = PyObject_GetAttrString(errors, "WrongType")) &&
           (limit_error = PyObject_GetAttrString(errors, "Limit"));
}

PyMODINIT_FUNC PyInit_native(void);
__attribute__((visibility("default"))) PyMODINIT_FUNC PyInit_native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "zermelo._lib.native",
                                     .m_size = -1, .m_methods = move_functions};
    OWNED PyObject *module = PyModule_Create(&definition);
    bool is_ready =
        module && find_errors() && moves_prepare() &&
        PyModule_AddStringConstant(module, "version", zm_version()) == 0 &&
        add_type(module, &cells_spec, &cells_type) && add_type(module, &rows_spec, &rows_type) &&
        add_type(module, &move_spec, &move_type) && add_type(module, &solver_spec, &solver_type);
    return is_ready ? Py_NewRef(module) : NULL;
}
