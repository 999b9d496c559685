// A line with round caps and joins is all that lies within a radius of its path, so it needs no outline. Each cell
// keeps reach² − distance² for the nearest chord, where the reach is half a pixel more than the radius.
#include "chords.h"

typedef struct {
  Cells cells;
  float reach;
  int64_t work;
} Pen;

INLINE void add_capsule(Pen *pen, Spot from, Spot to) {
  const Cells cells = pen->cells;
  const float reach = pen->reach;
  const int32_t top = MAX((int32_t)(MIN(from.y, to.y) - reach + 0.5f), 1),
                bottom = MIN((int32_t)(MAX(from.y, to.y) + reach + 0.5f), (int32_t)cells.height - 1),
                left = MAX((int32_t)(MIN(from.x, to.x) - reach + 0.5f), 0),
                right = MIN((int32_t)(MAX(from.x, to.x) + reach + 0.5f), (int32_t)cells.width);
  pen->work += 4;
  if (top >= bottom || left >= right) return;
  const float dx = to.x - from.x, dy = to.y - from.y, perSquare = 1 / MAX(dx * dx + dy * dy, 1e-12f);
  for (int32_t block = left / 8; 8 * block < right; block++) {
    const Floats x = to_floats(LANE_INDICES + 8 * block) + (0.5f - from.x), along = x * (dx * perSquare);
    float *areas = cells.areas + top * cells.stride + 8 * block;
    uint8_t *marks = cells.marks + top * (cells.stride / 8) + block;
    Floats y = (float)top + (0.5f - from.y);
    for (int32_t row = top; row < bottom; row++, y += 1, areas += cells.stride, marks += cells.stride / 8) {
      const Floats t = clamp(along + y * (dy * perSquare), 0, 1), u = x - t * dx, v = y - t * dy;
      // No cell is negative, so floats compare as their bits do.
      store(areas, (Lanes)MAX((Ints)(reach * reach - (u * u + v * v)), (Ints)load(areas)));
      *marks = 1;
    }
    pen->work += bottom - top;
  }
}

/// A long chord is cut up, since the box around it would be mostly empty.
INLINE void add_chord(void *context, Spot from, Spot to) {
  Pen *pen = context;
  if (pen->work > PIXELS_MOST_STROKE_WORK) return;
  const int32_t count = 1 + (int32_t)(MIN(fabsf(to.x - from.x), fabsf(to.y - from.y)) / (2 * pen->reach + 8));
  Spot start = from;
  for (int32_t i = 1; i <= count; i++) {
    const float t = (float)i / (float)count;
    const Spot end = {from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)};
    add_capsule(pen, start, end);
    start = end;
  }
}

KERNEL(pixels_stroke_path, (area, steps, count, stroke, work), PixelArea area, const PathStep *steps, size_t count,
       RoundStroke stroke, int64_t *work) {
  const Cells cells = cells_for(area);
  Pen pen = {cells, stroke.radius + 0.5f, cells.areas ? 0 : PIXELS_MOST_STROKE_WORK + 1};
  add_path((Chords){add_chord, &pen, -pen.reach, (float)cells.height + pen.reach, false}, steps, count);
  *work = pen.work;
  for (ptrdiff_t y = 0; y < area.height && cells.areas; y++) {
    float *areas = cells.areas + (y + 1) * cells.stride;
    uint8_t *marks = cells.marks + (y + 1) * (cells.stride / 8);
    for (int32_t word = 0; word < cells.stride / 8; word += 8) {
      uint64_t bits = cells_marked(marks + word);
      memset(marks + word, 0, 8);
      for (; bits; bits &= bits - 1) {
        const ptrdiff_t x = 8 * word + __builtin_ctzll(bits);
        const Floats distance = __builtin_elementwise_sqrt(pen.reach * pen.reach - (Floats)load(areas + x));
        store(areas + x, 0);
        if (pen.work > PIXELS_MOST_STROKE_WORK) continue;
        const Lanes levels = to_level(clamp(pen.reach - distance, 0, 1));
        paint(row_of(area, y) + x, levels, stroke.color, stroke.erases, area.width - x);
      }
    }
  }
}
