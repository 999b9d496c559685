import CDeflate
import ViewRaster

extension Pack {
  /// The pack's folder as a zip file. Its pictures are compressed already, so all is stored as it is.
  package func zipped() throws(RenderError) -> [UInt8] {
    func fields(_ values: (value: Int, bytes: Int)...) -> [UInt8] {
      values.flatMap { value, count in
        (0..<count).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
      }
    }
    let files = try request.platform.content(self, nil).files(
      withManifestAt: request.platform.manifest)
    var (archive, directory) = ([UInt8](), [UInt8]())
    for file in files {
      let (name, size) = (Array(file.path.trimmingPrefix("./").utf8), file.bytes.count)
      // Version 2.0, names in UTF-8, no compression, and the first day of 1980.
      let entry = fields(
        (20, 2), (0x800, 2), (0, 2), (0, 2), (0x21, 2),
        (Int(libdeflate_crc32(0, file.bytes, size)), 4),
        (size, 4), (size, 4), (name.count, 2), (0, 2))
      directory +=
        fields((0x0201_4B50, 4), (20, 2)) + entry + fields((0, 10), (archive.count, 4)) + name
      archive += fields((0x0403_4B50, 4)) + entry + name + file.bytes
    }
    let end = fields(
      (0x0605_4B50, 4), (0, 4), (files.count, 2), (files.count, 2), (directory.count, 4),
      (archive.count, 4), (0, 2))
    return archive + directory + end
  }
}
