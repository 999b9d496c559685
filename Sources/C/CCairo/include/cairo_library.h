// The functions of Cairo that are used.
#pragma once
#include <cairo/cairo.h>

#include "library.h"

// clang-format off
#define CAIRO_FUNCTIONS(F)                                                                            \
  F(version_string) F(image_surface_create_for_data) F(surface_destroy) F(create) F(destroy) F(status) \
  F(status_to_string) F(set_operator) F(set_fill_rule) F(set_source_rgba) F(set_matrix) F(move_to)     \
  F(line_to) F(curve_to) F(close_path) F(fill) F(set_antialias)
// clang-format on

#define LIBRARY_PREFIX cairo_
typedef struct {
  LIBRARY_MEMBERS(CAIRO_FUNCTIONS)
} CairoLibrary;
#undef LIBRARY_PREFIX

/// Gives null if Cairo is not installed.
const CairoLibrary *cairo_library_load(void);
