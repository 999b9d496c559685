#include "cells.h"

#include <pthread.h>

static pthread_key_t owner;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static _Thread_local size_t capacity;

static void make_owner(void) { pthread_key_create(&owner, free); }

Cells cells_for(PixelArea area) {
  pthread_once(&once, make_owner);
  // Marks are read eight at a time.
  const ptrdiff_t stride = (area.width + 2 + 63) / 64 * 64, count = stride * (area.height + 2);
  const size_t size = count * sizeof(float) + count / 8;
  float *areas = pthread_getspecific(owner);
  if (!areas || size > capacity) {
    free(areas);
    pthread_setspecific(owner, areas = calloc(capacity = size, 1));
  }
  return (Cells){areas, areas ? (uint8_t *)(areas + count) : NULL, stride, area.width, area.height + 2};
}

void cells_add_crossing(Cells cells, Spot from, Spot to) {
  const float width = (float)cells.width, slope = (to.y - from.y) / (to.x - from.x);
  const float start = MIN(MAX(from.x, 0.0f), width), end = MIN(MAX(to.x, 0.0f), width);
  const Spot spots[] = {
      {start, from.y},
      {start, start == end ? to.y : from.y + (start - from.x) * slope},
      {end, start == end ? to.y : to.y + (end - to.x) * slope},
      {end, to.y},
  };
  for (int i = 0; i < 3; i++) cells_add_line(cells, spots[i], spots[i + 1]);
}

INLINE Floats running_sum(Floats v) {
  const Floats zero = 0;
  v += __builtin_shufflevector(v, zero, 8, 0, 1, 2, 8, 4, 5, 6);
  v += __builtin_shufflevector(v, zero, 8, 8, 0, 1, 8, 8, 4, 5);
  return v + __builtin_shufflevector(v, zero, 8, 8, 8, 8, 3, 3, 3, 3);
}

KERNEL(cells_sweep, (cells, area, color, erases, overlaps), Cells cells, PixelArea area, uint32_t color, bool erases,
       PixelRows *overlaps) {
  for (ptrdiff_t y = -1; y <= area.height; y++) {
    float *areas = cells.areas + (y + 1) * cells.stride;
    uint8_t *marks = cells.marks + (y + 1) * (cells.stride / 8);
    Floats sums = 0, lowest = 0, highest = 0;
    for (int32_t word = 0; word < cells.stride / 8; word += 8) {
      for (uint64_t bits = cells_marked(marks + word); bits; bits &= bits - 1) {
        float *block = areas + 8 * word + __builtin_ctzll(bits);
        sums = running_sum((Floats)load(block)) + sums.s7;
        store(block, (Lanes)sums);
        lowest = lesser(sums, lowest), highest = greater(sums, highest);
      }
    }
    const float low = __builtin_reduce_min(lowest), high = __builtin_reduce_max(highest);
    if (high - low > 1.02f || MIN(high, -low) > 0.02f) {
      // Where an overlap begins or ends, it may cover too little of a pixel to show.
      if (overlaps->first == overlaps->end) overlaps->first = y > 0 ? y - 1 : 0;
      overlaps->end = MIN(y + 2, area.height);
    }
  }
  // Painting waits for all sums, since the rows that are left out have to be one run.
  for (ptrdiff_t y = -1; y <= area.height; y++) {
    float *areas = cells.areas + (y + 1) * cells.stride;
    uint8_t *marks = cells.marks + (y + 1) * (cells.stride / 8);
    const bool isLeftOut = y < 0 || y == area.height || (y >= overlaps->first && y < overlaps->end);
    const ptrdiff_t width = isLeftOut ? 0 : area.width;
    uint32_t *row = isLeftOut ? NULL : row_of(area, y), level = 0;
    ptrdiff_t x = 0;
    for (int32_t word = 0; word < cells.stride / 8; word += 8) {
      uint64_t bits = cells_marked(marks + word);
      memset(marks + word, 0, 8);
      for (; bits; bits &= bits - 1) {
        const ptrdiff_t block = 8 * word + __builtin_ctzll(bits), end = MIN(block, width);
        if (level == 255 && color >> 24 == 255 && !erases) {
          for (; x < end; x += 8) store_some(row + x, color, width - x);
        } else if (level > 0) {
          for (; x < end; x += 8) paint(row + x, level, color, erases, width - x);
        }
        const Lanes levels = to_level(lesser(magnitude((Floats)load(areas + block)), 1));
        store(areas + block, 0);
        if (block < width) paint(row + block, levels, color, erases, width - block);
        x = block + 8, level = levels.s7;
      }
    }
  }
}

PixelRows cells_paint(Cells cells, PixelArea area, uint32_t color, bool erases) {
  PixelRows overlaps = {0, 0};
  cells_sweep(cells, area, color, erases, &overlaps);
  return overlaps;
}
