/* Cairo's choice of a font, with no fontconfig: every family is DejaVu Sans, which is in here. */
#include "cairoint.h"

#include "cairo-ft.h"

static const char regular[] =
#include "DejaVuSans.inc"
    ;
static const char bold[] =
#include "DejaVuSans-Bold.inc"
    ;

static cairo_font_face_t *open_face(const char *file, FT_Long size) {
    static FT_Library library;
    FT_Face face;
    if ((!library && FT_Init_FreeType(&library)) ||
        FT_New_Memory_Face(library, (const FT_Byte *)file, size, 0, &face))
        return NULL;
    return cairo_ft_font_face_create_for_ft_face(face, 0);
}

void cairo_select_font_face(cairo_t *pen, const char *family, cairo_font_slant_t slant,
                            cairo_font_weight_t weight) {
    (void)family, (void)slant;
    static cairo_font_face_t *faces[2];
    if (!faces[weight])
        faces[weight] = weight == CAIRO_FONT_WEIGHT_BOLD ? open_face(bold, sizeof bold - 1)
                                                         : open_face(regular, sizeof regular - 1);
    /* The nil face gives the pen the status "out of memory". */
    cairo_set_font_face(pen, faces[weight] ?: (cairo_font_face_t *)&_cairo_font_face_nil);
}
