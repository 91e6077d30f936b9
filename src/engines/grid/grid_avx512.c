/* The grid kernel for AVX-512. */
#define GRID_LANES 8
#define GRID_KERNEL grid_kernel_avx512
#include "engines/grid/grid_kernel_body.h"
