// The die-cut edge, from exact distances to the points where a contour crosses the lines of the grid. It is
// Felzenszwalb and Huttenlocher's transform, started from fractional distances.
#include "lanes.h"

typedef struct {
  double apex, height, from;
} Parabola;

/// How many lines away the nearest crossing of each column lies, as far as it comes from the lines before.
INLINE void sweep(float *field, const uint8_t *alpha, ptrdiff_t lines, ptrdiff_t length, ptrdiff_t step,
                  float threshold, float *restrict crossings) {
  for (ptrdiff_t column = 0; column < length; column++) crossings[column] = INFINITY;
  for (ptrdiff_t line = 1; line < lines; line++) {
    const uint8_t *own = alpha + line * step, *previous = own - step;
    float *restrict nearest = field + line * step;
    for (ptrdiff_t column = 0; column < length; column++) {
      float before = previous[column], here = own[column], crossed = (threshold - here) / (before - here);
      crossings[column] = (before > threshold) == (here > threshold) ? crossings[column] + 1 : crossed;
      nearest[column] = crossings[column] < nearest[column] ? crossings[column] : nearest[column];
    }
  }
}

/// Turns a line of distances across into squared distances in the plane. Those past the reach may stay infinite.
INLINE void spread(float *line, ptrdiff_t length, const ContourGrid *grid, Parabola *envelope) {
  ptrdiff_t count = 0;
  for (ptrdiff_t column = 0; column < length; column++) {
    double distance = line[column] * grid->lineSpacing, apex = column * grid->columnSpacing, from = -INFINITY;
    if (!(distance <= grid->reach)) continue;
    for (; count > 0; count--) {
      Parabola last = envelope[count - 1];
      from = (distance * distance + apex * apex - last.height - last.apex * last.apex) / (2 * (apex - last.apex));
      if (from > last.from) break;
    }
    envelope[count++] = (Parabola){apex, distance * distance, from};
  }
  for (ptrdiff_t column = 0; count == 0 && column < length; column++) line[column] = INFINITY;
  for (ptrdiff_t column = 0, lowest = 0; count > 0 && column < length; column++) {
    double position = column * grid->columnSpacing;
    while (lowest + 1 < count && envelope[lowest + 1].from < position) lowest++;
    double along = position - envelope[lowest].apex;
    line[column] = along * along + envelope[lowest].height;
  }
}

KERNEL(pixels_contour_distances, (field, area, grid), float *field, PixelArea area, const ContourGrid *grid) {
  const ptrdiff_t lines = grid->isTurned ? area.width : area.height, length = grid->isTurned ? area.height : area.width;
  Parabola *envelope = grid->scratch;
  uint8_t *restrict alpha = (uint8_t *)(envelope + length);
  for (ptrdiff_t y = 0; y < area.height; y++) {
    const uint32_t *row = row_of(area, y);
    for (ptrdiff_t x = 0; grid->isTurned && x < area.width; x++) alpha[x * length + y] = row[x] >> 24;
    for (ptrdiff_t x = 0; !grid->isTurned && x < area.width; x++) alpha[y * length + x] = row[x] >> 24;
  }
  for (ptrdiff_t i = 0; i < lines * length; i++) field[i] = INFINITY;
  const ptrdiff_t last = (lines - 1) * length;
  sweep(field, alpha, lines, length, length, grid->threshold, (float *)envelope);
  sweep(field + last, alpha + last, lines, length, -length, grid->threshold, (float *)envelope);
  for (ptrdiff_t line = 0; line < lines; line++) spread(field + line * length, length, grid, envelope);
}

typedef float Channels __attribute__((ext_vector_type(4)));

INLINE Channels channels_of(uint32_t pixel) {
  return __builtin_convertvector(__builtin_bit_cast(FourBytes, pixel), Channels);
}
INLINE float fraction(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

KERNEL(pixels_die_cut, (area, body, edge), PixelArea area, PixelArea body, const DieCut *edge) {
  const Channels ink = channels_of(edge->color);
  for (ptrdiff_t y = 0; y < area.height; y++) {
    uint32_t *row = row_of(area, y);
    const uint32_t *plain = row_of(body, y);
    for (ptrdiff_t x = 0; x < area.width; x++) {
      if (plain[x] >> 24 == 255) continue;
      float squared = MIN(edge->upright[y * area.width + x], edge->turned[x * area.height + y]);
      float distance = plain[x] >> 24 > edge->threshold ? -1 : __builtin_elementwise_sqrt(squared);
      float coverage = fraction(edge->width + 0.5f - distance);
      if (coverage == 0) continue;
      // The body keeps its own antialiased edge.
      Channels top = channels_of(plain[x]) * fraction(2.5f - distance), picture = channels_of(row[x]);
      Channels border = top.w > 0 ? ink : ink + picture * (1 - ink.w / 255);
      Channels covered = top + border * (1 - top.w / 255);
      FourBytes mixed = __builtin_convertvector(picture + (covered - picture) * coverage + 0.5f, FourBytes);
      memcpy(row + x, &mixed, 4);
    }
  }
}

KERNEL(pixels_highest_alpha, (area, highest), PixelArea area, uint8_t *highest) {
  uint32_t pixel = 0;
  for (ptrdiff_t y = 0; y < area.height && pixel >> 24 < 255; y++)
    for (ptrdiff_t x = 0; x < area.width; x++) pixel = MAX(pixel, row_of(area, y)[x]);
  *highest = pixel >> 24;
}
