#include "graph/formats/tiny.h"

void tiny_table_fill(TinyTable *table) {
    unsigned bit = 0;
    for (unsigned w = 1; w < TINY_ORDER; w++)
        for (unsigned v = 0; v < w; v++, bit++)
            for (unsigned sextet = 0; sextet < 64; sextet++) {
                if (!(sextet & 32U >> bit % 6))
                    continue;
                TinyRows *matrix = table->matrix[bit / 6][sextet];
                matrix[v / 8][v % 8] |= (uint16_t)(1U << w);
                matrix[w / 8][w % 8] |= (uint16_t)(1U << v);
            }
}
