import CCodecs
import CImageLibraries
import CSystem
import Glibc
import Pixels

/// The libraries that decide pixels or bytes, with the versions that are loaded.
package var imageLibraryVersions: [(name: String, version: String)] {
  let webP = WebPGetDecoderVersion()
  let lcms = cmsGetEncodedCMMversion()
  return [
    ("Cairo", Canvas.cairoVersion), ("libpng", String(cString: codec_png_version())),
    (
      "libjpeg-turbo",
      version(ofLibraryWith: "jpeg_std_error", in: "libjpeg62-turbo libjpeg-turbo8")
    ),
    ("libwebp", "\(webP >> 16).\(webP >> 8 & 255).\(webP & 255)"),
    ("libheif", String(cString: codec_heif_version())),
    ("giflib", version(ofLibraryWith: "DGifOpen", in: "libgif7")),
    ("Little CMS", "\(lcms / 1000).\(lcms % 1000 / 10)"),
    ("ISA-L", version(ofLibraryWith: "isal_deflate", in: "libisal2")),
    ("libdeflate", version(ofLibraryWith: "libdeflate_zlib_compress", in: "libdeflate0")),
  ]
}

/// The version of the package of a library that cannot be asked, or else the file that is loaded.
private func version(ofLibraryWith symbol: String, in packages: StaticString) -> String {
  guard let path = system_file_of_symbol(symbol).map({ String(cString: $0) }) else {
    return "unknown"
  }
  let query = "dpkg-query -W -f='${source:Upstream-Version}\\n' \(packages) 2>/dev/null"
  guard path.hasPrefix("/lib/") || path.hasPrefix("/usr/lib/"), let output = popen(query, "r")
  else { return path }
  defer { pclose(output) }
  var bytes = [UInt8](repeating: 0, count: 256)
  let count = fread(&bytes, 1, bytes.count, output)
  let versions = String(decoding: bytes.prefix(count), as: UTF8.self).split(separator: "\n")
  return versions.first.map(String.init) ?? path
}
