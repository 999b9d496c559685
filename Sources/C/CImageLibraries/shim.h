#include <gif_lib.h>
#include <isa-l.h>
#include <lcms2.h>
#include <libexif/exif-data.h>
#include <libexif/exif-utils.h>
#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

// Swift does not import these macros.
static const ptrdiff_t isal_level1_bytes = ISAL_DEF_LVL1_DEFAULT;
static const cmsUInt32Number LCMSFormatBGRA = TYPE_BGRA_8;
static const cmsUInt32Number LCMSFormatFloatRGBA = TYPE_RGBA_FLT;
static const cmsUInt32Number LCMSFormatInvertedCMYK = TYPE_CMYK_8_REV;
static const cmsUInt32Number LCMSFormatPaddedGrey = TYPE_GRAY_8 | EXTRA_SH(3);

static inline ExifEntry *exif_entry(ExifData *data, ExifIfd directory, ExifTag tag) {
  return exif_content_get_entry(data->ifd[directory], tag);
}
