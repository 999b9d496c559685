#include "chords.h"

INLINE void add_edge(void *cells, Spot from, Spot to) { cells_add_line(*(Cells *)cells, from, to); }

PixelRows pixels_fill_path(PixelArea area, const PathStep *steps, size_t count, uint32_t color, bool erases) {
  Cells cells = cells_for(area);
  if (!cells.areas) return (PixelRows){0, area.height};
  add_path((Chords){add_edge, &cells, 0, (float)cells.height, true}, steps, count);
  return cells_paint(cells, area, color, erases);
}
