import CCodecs
import CImageLibraries
import Pixels

/// The libraries that decide pixels or bytes, with their versions.
package var imageLibraryVersions: [(name: String, version: String)] {
  let webP = WebPGetDecoderVersion()
  let lcms = cmsGetEncodedCMMversion()
  return [
    ("Cairo", Canvas.cairoVersion),
    ("libpng", String(cString: codec_png_version())),
    ("libjpeg-turbo", String(cString: codec_jpeg_version())),
    ("libwebp", "\(webP >> 16).\(webP >> 8 & 255).\(webP & 255)"),
    ("libheif", String(cString: codec_heif_version())),
    ("giflib", "\(GIFLIB_MAJOR).\(GIFLIB_MINOR).\(GIFLIB_RELEASE)"),
    ("Little CMS", "\(lcms / 1000).\(lcms % 1000 / 10)"),
    ("ISA-L", "\(ISAL_MAJOR_VERSION).\(ISAL_MINOR_VERSION).\(ISAL_PATCH_VERSION)"),
    ("libdeflate", LIBDEFLATE_VERSION_STRING),
  ]
}
