// Walks a path as straight lines.
#pragma once
#include "cells.h"

/// How far a curve's chords may lie from it, in pixels.
static const float tolerance = 0.04f;

typedef struct {
  void (*add)(void *context, Spot from, Spot to);
  void *context;
  /// Curves that lie wholly above or below are left out.
  float top, bottom;
  bool closesSubpaths;
} Chords;

INLINE void add_curve(Chords chords, Spot a, Spot b, Spot c, Spot d) {
  const bool isAbove = MAX(MAX(a.y, b.y), MAX(c.y, d.y)) <= chords.top,
             isBelow = MIN(MIN(a.y, b.y), MIN(c.y, d.y)) >= chords.bottom;
  if (isAbove || isBelow) return;
  const Spot near = {a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y}, far = {b.x - 2 * c.x + d.x, b.y - 2 * c.y + d.y};
  // Wang's formula.
  const float bend = sqrtf(MAX(near.x * near.x + near.y * near.y, far.x * far.x + far.y * far.y));
  const int32_t count = 1 + (int32_t)sqrtf(0.75f * bend / tolerance);
  Spot pen = a;
  for (int32_t i = 1; i < count; i++) {
    const float t = (float)i / (float)count;
    const Spot next = {a.x + t * (3 * (b.x - a.x) + t * (3 * near.x + t * (far.x - near.x))),
                       a.y + t * (3 * (b.y - a.y) + t * (3 * near.y + t * (far.y - near.y)))};
    chords.add(chords.context, pen, next);
    pen = next;
  }
  chords.add(chords.context, pen, d);
}

INLINE void add_path(Chords chords, const PathStep *steps, size_t count) {
  Spot start = {0, 0}, pen = start;
  for (const PathStep *step = steps; step < steps + count; step++) {
    const Spot to = step->kind == PathStepKindClose ? start : (Spot){step->x, step->y};
    if (step->kind == PathStepKindHandle) {
      const Spot end = {step[2].x, step[2].y};
      add_curve(chords, pen, to, (Spot){step[1].x, step[1].y}, end);
      pen = end, step += 2;
      continue;
    }
    const bool isMove = step->kind == PathStepKindMove;
    if (!isMove || chords.closesSubpaths) chords.add(chords.context, pen, isMove ? start : to);
    if (isMove) start = to;
    pen = to;
  }
  if (chords.closesSubpaths) chords.add(chords.context, pen, start);
}
