#include "forms/dyadic.h"

FractionText fraction_text(Wide numerator, int exponent) {
    int zeros = (uint64_t)numerator ? __builtin_ctzll((uint64_t)numerator) : exponent;
    int twos = zeros < exponent ? zeros : exponent;
    FractionText out = {0};
    size_t length = wide_write(numerator >> twos, out.text);
    if (twos < exponent) {
        out.text[length] = '/';
        wide_write((Wide)1 << (exponent - twos), out.text + length + 1);
    }
    return out;
}
