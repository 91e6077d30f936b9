// Reads a table row by row: the heaps from which the second player wins.
//
//     c++ table.cpp $(pkg-config --cflags --libs zermelo)
#include <iostream>
#include <memory>
#include <string>
#include <zermelo.h>

// An exception must not leave a callback, since it would skip the library's clean-up.
static int print_if_lost(void *user, zm_solver *solver) noexcept {
    std::ostream &out = *static_cast<std::ostream *>(user);
    if (std::string(zm_field(solver, "winner")) == "second")
        out << zm_field(solver, "n") << '\n';
    return out ? 0 : 1;
}

int main() {
    std::unique_ptr<zm_solver, decltype(&zm_free)> solver(zm_new(), zm_free);
    if (!solver)
        return ZM_LIMIT;
    zm_on_row(solver.get(), print_if_lost, &std::cout);
    zm_status status = zm_ask(solver.get(), "table paper-strip n=1..30");
    if (status != ZM_OK)
        std::cerr << zm_error(solver.get()) << '\n';
    return status;
}
