// Coverage by signed area. Each edge adds to the cells that it crosses, and the running sum along a row is then the
// share of each pixel that lies inside, as long as the winding number is 0 or one other value.
#pragma once
#include "lanes.h"

typedef struct {
  float *areas;
  /// One byte for every eight cells, set where an edge has been.
  uint8_t *marks;
  ptrdiff_t stride, width, height;
} Cells;

typedef struct {
  float x, y;
} Spot;

/// This thread's cells, which are all 0. They have a row above the area and one below, to see overlaps that end there.
/// `areas` is null if there is no memory for them.
Cells cells_for(PixelArea area);

/// Paints what the cells cover, and leaves them 0. Gives the rows that it has left alone, since windings overlap there.
PixelRows cells_paint(Cells cells, PixelArea area, uint32_t color, bool erases);

/// The marks of 64 cells, with each block's bit at the number of its first cell.
INLINE uint64_t cells_marked(const uint8_t *marks) {
  uint64_t bits;
  memcpy(&bits, marks, 8);
  return bits;
}

/// The line lies within the cells' columns.
INLINE void cells_add_inside(Cells cells, Spot from, Spot to) {
  const float sign = from.y < to.y ? 1 : -1;
  const Spot top = sign > 0 ? from : to, bottom = sign > 0 ? to : from;
  const float end = MIN(bottom.y, (float)cells.height), slope = (bottom.x - top.x) / (bottom.y - top.y);
  const float least = MIN(top.x, bottom.x), most = MAX(top.x, bottom.x);
  float y = MAX(top.y, 0.0f), x = MIN(MAX(top.x + (y - top.y) * slope, least), most);
  for (int32_t row = (int32_t)y; y < end; row++) {
    const float nextY = MIN((float)(row + 1), end), rise = sign * (nextY - y);
    const float nextX = MIN(MAX(top.x + (nextY - top.y) * slope, least), most);
    const float left = MIN(x, nextX), right = MAX(x, nextX);
    const int32_t first = (int32_t)left, last = (int32_t)right;
    float *areas = cells.areas + row * cells.stride;
    uint8_t *marks = cells.marks + row * (cells.stride / 8);
    if (first == last) {
      const float past = rise * ((left + right) / 2 - (float)first);
      areas[first] += rise - past;
      areas[first + 1] += past;
      marks[first / 8] = marks[(first + 1) / 8] = 1;
    } else {
      // What lies under the line in the first cell and above it in the last are triangles.
      const float step = rise / (right - left), head = (float)(first + 1) - left, tail = right - (float)last;
      const float inFirst = step * head * head / 2, pastLast = step * tail * tail / 2;
      areas[first] += inFirst;
      float carried = step * head - inFirst;
      for (int32_t column = first + 1; column < last; column++) {
        areas[column] += carried + step / 2;
        carried = step / 2;
      }
      areas[last] += carried + step * tail - pastLast;
      areas[last + 1] += pastLast;
      for (int32_t block = first / 8; block <= (last + 1) / 8; block++) marks[block] = 1;
    }
    x = nextX, y = nextY;
  }
}

/// What lies beside the cells counts as lying on their edge.
void cells_add_crossing(Cells cells, Spot from, Spot to);

INLINE void cells_add_line(Cells cells, Spot from, Spot to) {
  if (fabsf(from.y - to.y) < 1e-6f || MAX(from.y, to.y) <= 0 || MIN(from.y, to.y) >= (float)cells.height) return;
  const bool isInside = MIN(from.x, to.x) >= 0 && MAX(from.x, to.x) <= (float)cells.width;
  isInside ? cells_add_inside(cells, from, to) : cells_add_crossing(cells, from, to);
}
