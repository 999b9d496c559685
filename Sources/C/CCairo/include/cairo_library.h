// Cairo as a table of functions that is filled on first use. With the X11 and font libraries that it needs, linking it
// would add a third to every start.
#pragma once
#include <cairo/cairo.h>

// clang-format off
#define CAIRO_FUNCTIONS(F)                                                                                       \
  F(version) F(version_string) F(image_surface_create_for_data) F(surface_destroy) F(create) F(destroy)          \
  F(status) F(status_to_string) F(set_operator) F(set_fill_rule) F(set_source_rgba) F(set_matrix)                \
  F(identity_matrix) F(set_dash) F(set_line_width) F(set_miter_limit) F(set_line_cap) F(set_line_join)           \
  F(move_to) F(line_to) F(curve_to) F(close_path) F(fill) F(stroke)
// clang-format on

#define CAIRO_DECLARE(name) __typeof__(cairo_##name) *name;
typedef struct {
  CAIRO_FUNCTIONS(CAIRO_DECLARE)
} CairoLibrary;

/// Null if Cairo is not installed. Call it once.
const CairoLibrary *cairo_library_load(void);
