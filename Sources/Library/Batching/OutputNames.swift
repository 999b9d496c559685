import FileAccess
import ViewRaster

/// Gives each row a file of its own inside the output folder.
struct OutputNames {
  private let folder: String
  private let realFolder: String
  private let format: ImageFormat
  /// The line of the row that has each real path.
  private var owners: [String: Int] = [:]

  /// `format` is for a name that has no format's extension.
  init(in folder: String, format: ImageFormat) {
    self.folder = folder
    realFolder = folder.eventualRealPath
    self.format = format
  }

  /// The path, and the format that the name asks for.
  mutating func take(_ name: String, forLine line: Int) throws(RenderError) -> (
    path: String, format: ImageFormat?
  ) {
    let named = name.fileExtension.flatMap(ImageFormat.init(name:))
    let file = named == nil ? name + "." + format.fileExtension : name
    let real = (realFolder + "/" + file).eventualRealPath
    guard name.utf8.first != UInt8(ascii: "/"), !name.climbs,
      real.pathSteps.starts(with: realFolder.pathSteps)
    else { throw RenderError(.scene, "the file \(name.quoted) would lie outside \(folder)") }
    guard name.withoutControls == name, !name.hasSuffix("/") else {
      throw RenderError(.scene, "\(name.quoted) is not the name of a file")
    }
    if let owner = owners[real] {
      throw RenderError(.scene, "the file \(file.quoted) is already that of line \(owner)")
    }
    owners[real] = line
    return (folder + "/" + file, named)
  }
}
