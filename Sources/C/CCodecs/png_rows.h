// The rows of a plain PNG: 8 bits of RGB or RGBA, not interlaced. ISA-L and vectors give them in a third of the time
// that libpng takes.
#pragma once
#include "codecs.h"

typedef struct PlainRows PlainRows;

/// `chunks` starts at the first IDAT chunk. The result is freed with `free`.
PlainRows *png_open_plain_rows(CodecBytes chunks, ptrdiff_t width, int channels);

/// Writes the next row as BGRA. False for anything unusual, of which libpng has to be the judge.
bool png_read_plain_row(PlainRows *rows, uint32_t *pixels);
