/* Cairo and its fonts are larger than the whole page, so the page's module has this in the place of
 * painter_open. The linker's --wrap puts it there, and then drops all that names Cairo. */
#include "charts/painter.h"

zm_status refuse_painter(Context *context, Painter **out) __asm__("__wrap_painter_open");

zm_status refuse_painter(Context *context, Painter **out) {
    *out = NULL;
    return fail_limit(
        context, "the page makes no PNG or PDF picture: write an SVG, or use the zermelo command");
}
