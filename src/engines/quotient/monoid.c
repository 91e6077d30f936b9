#include "engines/quotient/monoid.h"

#include "base/memory.h"

zm_status monoid_init(Context *context, Monoid *monoid, size_t order) {
    *monoid = (Monoid){.order = order};
    monoid->products = memory_new(context, order, order * sizeof *monoid->products);
    if (monoid->products)
        monoid->values = memory_new(context, order, sizeof *monoid->values);
    if (monoid->values)
        monoid->origins = memory_new(context, order, sizeof *monoid->origins);
    return monoid->origins ? ZM_OK : ZM_LIMIT;
}

void monoid_free(Context *context, Monoid *monoid) {
    memory_free(context, monoid->products);
    memory_free(context, monoid->values);
    memory_free(context, monoid->origins);
    *monoid = (Monoid){0};
}

Element monoid_power(const Monoid *monoid, Element x, uint64_t exponent) {
    Element power = 0;
    for (; exponent; exponent /= 2, x = monoid_product(monoid, x, x))
        if (exponent % 2)
            power = monoid_product(monoid, power, x);
    return power;
}
