import FileAccess
import ViewRaster

/// Gives each row a file of its own inside the output folder.
struct OutputNames {
  private let folder: String
  private let realFolder: String
  private let format: ImageFormat
  private var files: RunFiles

  /// `format` is for a name that has no format's extension.
  init(in folder: String, format: ImageFormat, files: RunFiles) {
    self.files = files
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
    try files.checkOutput(folder + "/" + file)
    if let owner = files.claim(real, for: "line \(line)") {
      throw RenderError(.scene, "the file \(file.quoted) is already that of \(owner)")
    }
    return (folder + "/" + file, named)
  }
}
