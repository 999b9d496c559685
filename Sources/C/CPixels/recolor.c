// Changes each pixel's colour by a list of steps, in one pass and with one rounding.
#include "rgb.h"

INLINE Floats mixed(Floats from, Floats to, Floats share) { return from + (to - from) * share; }

INLINE Floats row_times(const float *row, Rgb c) { return row[0] * c.r + row[1] * c.g + row[2] * c.b; }
INLINE Floats full_row_times(const float *row, Rgb c, Floats alpha) {
  return row_times(row, c) + row[3] * alpha + row[4];
}

/// Both curves are mirrored below 0. They are looked up by the root, which spends the entries where they are steep.
INLINE Floats through_curve(const float *curve, Floats value) {
  Floats root = __builtin_elementwise_sqrt(clamp(magnitude(value) * (1.0f / PIXELS_CURVE_END), 0, 1));
  Lanes result = gather((const uint32_t *)curve, to_ints(root * (float)PIXELS_CURVE_STEPS + 0.5f));
  return (Floats)(result | ((Lanes)value & 0x80000000));
}

INLINE Rgb in_other_space(const ColorStep *step, Rgb c) {
  Rgb light = EACH(c, c, through_curve(step->toLight, s));
  Rgb other = {row_times(step->matrix, light), row_times(step->matrix + 5, light), row_times(step->matrix + 10, light)};
  return EACH(other, other, through_curve(step->fromLight, s));
}

/// The node below a value along one axis of a table, and how far the value lies towards the next.
typedef struct {
  Ints index;
  Floats share;
} Between;

INLINE Between between(const ColorGrid *grid, int axis, Floats value) {
  Floats position = clamp((value - grid->low[axis]) * grid->perUnit[axis], 0, grid->size - 1);
  Ints index = MIN(to_ints(position), (Ints)(grid->size - 2));
  return (Between){index, position - to_floats(index)};
}

INLINE Floats along_line(const ColorGrid *grid, int axis, Floats value) {
  Between at = between(grid, axis, value);
  const uint32_t *nodes = (const uint32_t *)grid->nodes + axis;
  return mixed((Floats)gather(nodes, 4 * at.index), (Floats)gather(nodes + 4, 4 * at.index), at.share);
}

/// Two nodes that are neighbours along red, mixed with the two at a distance.
INLINE Floats mixed_pairs(const float *nodes, ptrdiff_t distance, float share) {
  return mixed((Floats)load(nodes), (Floats)load(nodes + distance), share);
}

/// The same choice in both halves of two vectors.
#define SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, k, l, i + 4, j + 4, k + 4, l + 4)
#define ALONG_RED(i)                                                                 \
  mixed(__builtin_shufflevector(pairs[i], pairs[i + 4], 0, 1, 2, 3, 8, 9, 10, 11),   \
        __builtin_shufflevector(pairs[i], pairs[i + 4], 4, 5, 6, 7, 12, 13, 14, 15), \
        SHUFFLE(cells->reds, cells->reds, i, i, i, i))

/// Where eight colours lie in a cube. They are read back from memory, so that a lane is spread over a vector as it is
/// loaded.
typedef struct {
  int32_t starts[8];
  float greens[8], blues[8];
  Floats reds;
} Cells;

INLINE void locate(const ColorGrid *grid, Rgb c, Cells *cells) {
  Between red = between(grid, 0, c.r), green = between(grid, 1, c.g), blue = between(grid, 2, c.b);
  store(cells->starts, (Lanes)(4 * (red.index + grid->size * (green.index + grid->size * blue.index))));
  store(cells->greens, (Lanes)green.share);
  store(cells->blues, (Lanes)blue.share);
  cells->reds = red.share;
}

/// Trilinear. A pair of nodes fills a vector, so each pixel takes four loads and no gather.
INLINE Rgb within_cube(const ColorGrid *grid, const Cells *cells) {
  const ptrdiff_t row = 4 * grid->size;
  const ptrdiff_t plane = row * grid->size;
  Floats pairs[8];
#pragma unroll
  for (int lane = 0; lane < 8; lane++) {
    const float *nodes = grid->nodes + cells->starts[lane];
    float share = cells->greens[lane];
    pairs[lane] = mixed(mixed_pairs(nodes, row, share), mixed_pairs(nodes + plane, row, share), cells->blues[lane]);
  }
  // Pixels i and i + 4 share a vector, in which they are mixed along red. Then rows become columns.
  Floats first = ALONG_RED(0), second = ALONG_RED(1), third = ALONG_RED(2), fourth = ALONG_RED(3);
  Floats low = SHUFFLE(first, second, 0, 8, 1, 9), high = SHUFFLE(third, fourth, 0, 8, 1, 9);
  Floats blue01 = SHUFFLE(first, second, 2, 10, 3, 11), blue23 = SHUFFLE(third, fourth, 2, 10, 3, 11);
  return (Rgb){SHUFFLE(low, high, 0, 1, 8, 9), SHUFFLE(low, high, 2, 3, 10, 11), SHUFFLE(blue01, blue23, 0, 1, 8, 9)};
}

/// Straight colours.
typedef struct {
  Rgb color;
  Floats alpha;
  /// How far a colour lies outside sRGB. A matrix may leave it that far out, so that wide colours stay wide.
  Floats slack;
} Batch;

enum { mostBatches = 32 };

INLINE Batch unpacked(Lanes pixels) {
  Rgb levels = levels_of(pixels);
  if (__builtin_reduce_and(pixels) >> 24 == 255) return (Batch){EACH(levels, levels, s * (1.0f / 255)), 1, 0};
  Floats perLevel = 1.0f / greater(channel(pixels, 24), 1.0f);
  return (Batch){EACH(levels, levels, s * perLevel), channel(pixels, 24) * (1.0f / 255), 0};
}

INLINE void multiply(const float *m, Batch *batch) {
  Rgb c = batch->color;
  Floats alpha = batch->alpha, slack = batch->slack;
  Rgb raw = {full_row_times(m, c, alpha), full_row_times(m + 5, c, alpha), full_row_times(m + 10, c, alpha)};
  batch->color = EACH(raw, raw, lesser(greater(s, -slack), 1.0f + slack));
  batch->alpha = clamp(full_row_times(m + 15, c, alpha), 0, 1);
}

INLINE void look_up(const ColorStep *step, Batch *batches, ptrdiff_t count) {
  const ColorGrid *line = &step->line;
  Rgb shaped[mostBatches];
  Cells cells[mostBatches];
  for (ptrdiff_t i = 0; i < count; i++) {
    Rgb c = batches[i].color;
    if (line->nodes) c = (Rgb){along_line(line, 0, c.r), along_line(line, 1, c.g), along_line(line, 2, c.b)};
    if (step->cube.nodes) {
      locate(&step->cube, c, cells + i);
    } else {
      shaped[i] = c;
    }
  }
  for (ptrdiff_t i = 0; i < count; i++) {
    Rgb found = step->cube.nodes ? within_cube(&step->cube, cells + i) : shaped[i];
    found = EACH(found, found, clamp(s, 0, 1));
    batches[i].color = step->intensity == 1 ? found : EACH(batches[i].color, found, mixed(s, b, step->intensity));
  }
}

/// A short loop for each step lets the processor work on several vectors at once.
INLINE void apply(const ColorStep step, Batch *first, Batch *end) {
  if (step.kind == ColorStepKindLookUp) {
    look_up(&step, first, end - first);
  } else if (step.kind == ColorStepKindMatrix) {
    for (Batch *batch = first; batch < end; batch++) multiply(step.matrix, batch);
  } else {
    for (Batch *batch = first; batch < end; batch++) {
      batch->color = in_other_space(&step, batch->color);
      batch->slack = greater(greater(-least(batch->color), most(batch->color) - 1.0f), 0.0f);
    }
  }
}

KERNEL(pixels_recolor, (area, steps, count), PixelArea area, const ColorStep *steps, ptrdiff_t count) {
  Batch batches[mostBatches];
  for (ptrdiff_t y = 0; y < area.height; y++) {
    for (ptrdiff_t x = 0; x < area.width; x += 8 * mostBatches) {
      uint32_t *pixels = row_of(area, y) + x;
      ptrdiff_t used = MIN((area.width - x + 7) / 8, (ptrdiff_t)mostBatches);
      for (ptrdiff_t i = 0; i < used; i++) batches[i] = unpacked(load(pixels + 8 * i));
      for (ptrdiff_t i = 0; i < count; i++) apply(steps[i], batches, batches + used);
      for (ptrdiff_t i = 0; i < used; i++) {
        Batch done = batches[i];
        store_some(pixels + 8 * i, packed(EACH(done.color, done.color, s * done.alpha), done.alpha),
                   area.width - x - 8 * i);
      }
    }
  }
}
