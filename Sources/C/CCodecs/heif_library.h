// libheif as a table of functions that is filled on first use. Linking it and its video codecs would add 4 ms to
// every start.
#pragma once
#include "heif_decoders.h"

// clang-format off
#define HEIF_FUNCTIONS(F)                                                                                     \
  F(init) F(get_version) F(context_alloc) F(context_free) F(context_read_from_memory_without_copy)            \
  F(context_get_primary_image_handle) F(image_handle_release) F(image_handle_get_width)                       \
  F(image_handle_get_height) F(image_handle_has_alpha_channel) F(image_handle_get_raw_color_profile_size)     \
  F(image_handle_get_raw_color_profile) F(context_get_image_handle) F(context_set_max_decoding_threads)       \
  F(decoding_options_alloc) F(decoding_options_free) F(decode_image) F(image_release) F(image_get_width)      \
  F(image_get_height) F(image_get_plane_readonly) F(image_get_bits_per_pixel_range) F(image_create)           \
  F(image_add_plane) F(image_get_plane) F(image_set_nclx_color_profile) F(register_decoder_plugin)            \
  F(context_set_maximum_image_size_limit) F(nclx_color_profile_set_color_primaries)                           \
  F(nclx_color_profile_set_transfer_characteristics) F(nclx_color_profile_set_matrix_coefficients)            \
  F(image_handle_get_nclx_color_profile) F(nclx_color_profile_free) F(get_version_number)
// clang-format on

#define HEIF_DECLARE(name) __typeof__(heif_##name) *name;
typedef struct {
  HEIF_FUNCTIONS(HEIF_DECLARE)
} HeifLibrary;

extern HeifLibrary heif __asm__("viewraster_heif");

/// False if libheif is not installed.
bool codec_load_heif(void);

/// What a thread has asked libheif to decode.
typedef struct {
  /// While it is above 0, libheif uses our decoders, and no coded picture may be larger.
  double mostPixels;
  /// It is offered the decoded picture first. If it takes it, libheif gets an error and does no more.
  PictureTaker take;
  void *context;
  bool prefersAVCodec;
} HeifCall;

extern _Thread_local HeifCall codec_heif_call;
