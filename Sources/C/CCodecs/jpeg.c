#define _GNU_SOURCE
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// jpeglib.h needs stdio.h before it.
#include <jpeglib.h>
#include <jerror.h>

#include "codecs.h"

typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf exit;
  char message[JMSG_LENGTH_MAX];
  bool hasMetEnd, hasDamagedProfile;
} Errors;

typedef struct {
  CodecReader base;
  Errors errors;
  struct jpeg_decompress_struct info;
  struct jpeg_progress_mgr progress;
  JSAMPROW row;
  ptrdiff_t skippedColumns, columns;
} Reader;

static void fail_with(j_common_ptr info, const char *message) {
  Errors *errors = (Errors *)info->err;
  if (errors->hasMetEnd) message = "the file is cut off";
  if (message)
    strcpy(errors->message, message);
  else
    info->err->format_message(info, errors->message);
  longjmp(errors->exit, 1);
}

static void fail(j_common_ptr info) { fail_with(info, NULL); }

// libjpeg only warns about lost data, and fills the gap with grey. At the end of the file it supplies the end marker,
// so a file that lacks nothing else gives no second warning.
static void fail_on_loss(j_common_ptr info, int level) {
  int code = info->err->msg_code;
  if (level >= 0) return;
  if (code == JWRN_JPEG_EOF) ((Errors *)info->err)->hasMetEnd = true;
  if (code == JWRN_BOGUS_ICC) ((Errors *)info->err)->hasDamagedProfile = true;
  if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) fail(info);
}

// Each scan is a pass over the whole image, and a tiny file can hold thousands. Cameras write about ten.
static void limit_scans(j_common_ptr info) {
  if (((j_decompress_ptr)info)->input_scan_number > 100) fail_with(info, "it has more than 100 progressive scans");
}

static struct jpeg_error_mgr *install(Errors *errors) {
  jpeg_std_error(&errors->manager);
  errors->hasMetEnd = errors->hasDamagedProfile = false;
  errors->manager.error_exit = fail;
  errors->manager.emit_message = fail_on_loss;
  return &errors->manager;
}

static bool report(Reader *reader) {
  strcpy(reader->base.error, reader->errors.message);
  return false;
}

/// Fails for a file that ends between two scans. Arithmetic coding cannot tell whether it has ended early at all.
static void check_end(Reader *reader) {
  j_decompress_ptr info = &reader->info;
  if (!reader->errors.hasMetEnd) return;
  bool isWhole = !info->arith_code;
  for (int c = 0; c < info->num_components; c++) {
    if (!info->comp_info[c].quant_table) isWhole = false;
    for (int k = 0; info->coef_bits && k < DCTSIZE2; k++)
      if (info->coef_bits[c][k] != 0) isWhole = false;
  }
  if (!isWhole) fail((j_common_ptr)info);
}

static bool start(CodecReader *base, int32_t halvings, ptrdiff_t x, ptrdiff_t width, ptrdiff_t y) {
  Reader *reader = (Reader *)base;
  j_decompress_ptr info = &reader->info;
  if (setjmp(reader->errors.exit)) return report(reader);
  info->scale_num = 1;
  info->scale_denom = 1 << halvings;
  info->out_color_space = base->isCMYK ? JCS_CMYK : JCS_EXT_BGRA;
  jpeg_start_decompress(info);
  JDIMENSION first = x, count = width;
  if (count < info->output_width) jpeg_crop_scanline(info, &first, &count);
  reader->skippedColumns = x - first;
  reader->columns = width;
  reader->row = info->mem->alloc_sarray((j_common_ptr)info, JPOOL_IMAGE, 4 * info->output_width, 1)[0];
  if (y > 0) jpeg_skip_scanlines(info, y);
  return true;
}

static bool read_rows(CodecReader *base, uint32_t *pixels, ptrdiff_t stride, ptrdiff_t rows) {
  Reader *reader = (Reader *)base;
  if (setjmp(reader->errors.exit)) return report(reader);
  bool isExact = reader->columns == reader->info.output_width;
  for (ptrdiff_t y = 0; y < rows; y++) {
    jpeg_read_scanlines(&reader->info, isExact ? &(JSAMPROW){(JSAMPROW)(pixels + y * stride)} : &reader->row, 1);
    if (!isExact) memcpy(pixels + y * stride, reader->row + 4 * reader->skippedColumns, 4 * reader->columns);
  }
  return true;
}

static bool finish(CodecReader *base) {
  Reader *reader = (Reader *)base;
  j_decompress_ptr info = &reader->info;
  if (setjmp(reader->errors.exit)) return report(reader);
  bool hasEndMarker =
      info->unread_marker == JPEG_EOI || memmem(info->src->next_input_byte, info->src->bytes_in_buffer, "\xFF\xD9", 2);
  if (reader->errors.hasMetEnd || !hasEndMarker)
    while (info->output_scanline < info->output_height) jpeg_read_scanlines(info, &reader->row, 1);
  check_end(reader);
  return true;
}

static void close_reader(CodecReader *base) {
  jpeg_destroy_decompress(&((Reader *)base)->info);
  free((void *)base->profile.start);
  free(base);
}

CodecReader *codec_open_jpeg(CodecBytes file) {
  Reader *reader = calloc(1, sizeof *reader);
  j_decompress_ptr info = &reader->info;
  reader->base =
      (CodecReader){.mostHalvings = 3, .start = start, .read = read_rows, .finish = finish, .close = close_reader};
  info->err = install(&reader->errors);
  if (setjmp(reader->errors.exit)) {
    report(reader);
    return &reader->base;
  }
  jpeg_create_decompress(info);
  reader->progress.progress_monitor = limit_scans;
  info->progress = &reader->progress;
  jpeg_mem_src(info, file.start, file.count);
  jpeg_save_markers(info, JPEG_APP0 + 1, 0xFFFF);
  jpeg_save_markers(info, JPEG_APP0 + 2, 0xFFFF);
  jpeg_read_header(info, TRUE);

  reader->base.width = info->image_width;
  reader->base.height = info->image_height;
  reader->base.isStreamedPhoto = !jpeg_has_multiple_scans(info);
  // Every coefficient is kept until the last scan.
  for (int c = 0; c < info->num_components && !reader->base.isStreamedPhoto; c++)
    reader->base.heldBytes +=
        (double)info->comp_info[c].width_in_blocks * info->comp_info[c].height_in_blocks * sizeof(JBLOCK);
  reader->base.isGrey = info->num_components == 1;
  reader->base.isCMYK = info->num_components == 4;
  JOCTET *profile;
  unsigned profileCount;
  if (jpeg_read_icc_profile(info, &profile, &profileCount)) reader->base.profile = (CodecBytes){profile, profileCount};
  reader->base.hasDamagedProfile = reader->errors.hasDamagedProfile;
  for (jpeg_saved_marker_ptr marker = info->marker_list; marker && !reader->base.exif.start; marker = marker->next)
    if (marker->data_length > 6 && memcmp(marker->data, "Exif\0", 6) == 0)
      reader->base.exif = (CodecBytes){marker->data, marker->data_length};
  return &reader->base;
}

CodecBytes codec_write_jpeg(const uint32_t *pixels, ptrdiff_t stride, int32_t width, int32_t height, int32_t quality,
                            CodecBytes profile, bool isInterval) {
  Errors errors;
  struct jpeg_compress_struct info = {.err = install(&errors)};
  unsigned char *bytes = NULL;
  unsigned long count = 0;
  if (setjmp(errors.exit)) {
    jpeg_destroy_compress(&info);
    return (CodecBytes){0};
  }
  jpeg_create_compress(&info);
  jpeg_mem_dest(&info, &bytes, &count);
  info.image_width = width;
  info.image_height = height;
  info.input_components = 4;
  info.in_color_space = JCS_EXT_BGRX;
  jpeg_set_defaults(&info);
  jpeg_set_quality(&info, quality, TRUE);
  // Above 90, halved chroma would be the largest loss left, and it smears coloured text.
  if (quality > 90) info.comp_info[0].h_samp_factor = info.comp_info[0].v_samp_factor = 1;
  int unitRows = DCTSIZE * info.comp_info[0].v_samp_factor;
  if (isInterval) info.restart_in_rows = (height + unitRows - 1) / unitRows;
  jpeg_start_compress(&info, TRUE);
  jpeg_write_icc_profile(&info, profile.start, profile.count);
  for (int32_t y = 0; y < height; y++) jpeg_write_scanlines(&info, &(JSAMPROW){(JSAMPROW)(pixels + y * stride)}, 1);
  jpeg_finish_compress(&info);
  jpeg_destroy_compress(&info);
  return (CodecBytes){bytes, count};
}
