// The functions of libheif that are used, and what a thread tells our decoders inside it.
#pragma once
#include "heif_decoders.h"
#include "pixels.h"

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

#define LIBRARY_PREFIX heif_
typedef struct {
  LIBRARY_MEMBERS(HEIF_FUNCTIONS)
} HeifLibrary;

extern HeifLibrary heif __asm__("viewraster_heif");

/// Gives false if libheif is not installed.
bool codec_load_heif(void);

/// What a thread has asked libheif to decode.
typedef struct {
  /// While it is above 0, libheif uses our decoders, and no coded picture may be larger.
  double mostPixels;
  /// The taker is offered the decoded picture first. If it takes it, libheif gets an error and stops.
  PictureTaker take;
  void *context;
  bool prefersAVCodec;
  /// What the container says of the colours, which wins over what a picture does. It may be null.
  const struct heif_color_profile_nclx *stated;
  /// The coded pictures that hold colour. libheif decodes those of the alpha after them.
  ptrdiff_t colorPictures;
} HeifCall;

extern _Thread_local HeifCall codec_heif_call;

/// Describes a picture to the YCbCr kernel. Gives false if its matrix is no weighing of red, green and blue.
bool codec_heif_planes(const CodedPicture *picture, YCbCrPlanes *planes);
