#include "lanes.h"

typedef uint64_t Sum __attribute__((ext_vector_type(4), aligned(8)));
typedef uint8_t Channels __attribute__((ext_vector_type(4)));

/// The cell of each of eight pixels, and whether the pixel counts towards its mean.
INLINE Ints cells_at(const Mosaic *m, PixelArea area, ptrdiff_t x, ptrdiff_t y, Ints *counts) {
  Floats u = ramp_at(ramp_u(m->toCells, area, y), x), v = ramp_at(ramp_v(m->toCells, area, y), x);
  *counts = u >= m->left && u <= m->right && v >= m->top && v <= m->bottom && LANE_INDICES < (int32_t)(area.width - x);
  return to_ints(clamp(v, 0, m->rows - 1)) * m->columns + to_ints(clamp(u, 0, m->columns - 1));
}

KERNEL(pixels_pixellate, (area, mosaic, cells), PixelArea area, const Mosaic *mosaic, MosaicCell *cells) {
  Ints counts;
  for (ptrdiff_t y = 0; y < area.height; y++) {
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Ints at = cells_at(mosaic, area, x, y, &counts);
      for (int lane = 0; lane < 8; lane++) {
        if (!counts[lane]) continue;
        *(Sum *)cells[at[lane]].sum += __builtin_convertvector(*(Channels *)(row_of(area, y) + x + lane), Sum);
        cells[at[lane]].count++;
      }
    }
  }
  for (MosaicCell *cell = cells; cell < cells + mosaic->columns * mosaic->rows; cell++) {
    if (cell->count == 0) continue;
    Channels mean = __builtin_convertvector((*(Sum *)cell->sum + cell->count / 2) / cell->count, Channels);
    memcpy(&cell->mean, &mean, sizeof mean);
  }
  for (ptrdiff_t y = 0; y < area.height; y++) {
    for (ptrdiff_t x = 0; x < area.width; x += 8) {
      Ints at = cells_at(mosaic, area, x, y, &counts);
      Lanes pixels = load(row_of(area, y) + x);
      for (int lane = 0; lane < 8; lane++) pixels[lane] = cells[at[lane]].count ? cells[at[lane]].mean : pixels[lane];
      store_some(row_of(area, y) + x, pixels, area.width - x);
    }
  }
}
