import FileAccess
import Glibc
import SceneFormat

extension Scene {
  /// Reads a scene file. Its images and fonts are looked for beside it.
  public init(contentsOfFile path: String, limits: Limits = Limits()) throws(RenderError) {
    do throws(RenderError) {
      try self.init(reading: OpenFile(path), name: path, limits: limits)
    } catch {
      throw error.located(file: path)
    }
    source.directory = path.directory
  }

  /// Reads a scene from JSON text. Set `source.directory` if it names files by relative paths.
  public init(json: String, limits: Limits = Limits()) throws(RenderError) {
    try self.init(json: json.utf8, limits: limits)
  }

  /// Reads a scene from the UTF-8 bytes of JSON, such as a `Data`.
  public init(json: some Collection<UInt8>, limits: Limits = Limits()) throws(RenderError) {
    try self.init(FileBytes(json), name: nil, limits: limits)
  }

  /// Reads a scene from an open file or pipe. `name` is what messages call it.
  package init(reading file: consuming OpenFile, name: String, limits: Limits) throws(RenderError) {
    guard let bytes = try file.read(limit: limits.sceneBytes) else {
      throw limits.sceneTooLarge.located(file: name)
    }
    try self.init(bytes, name: name, limits: limits)
  }

  /// Reads a scene from bytes. `name` is what messages call it.
  package init(_ bytes: FileBytes, name: String?, limits: Limits) throws(RenderError) {
    defer { withExtendedLifetime(bytes) {} }
    self = try SceneReader.read(UnsafeRawBufferPointer(bytes.buffer), name: name, limits: limits)
  }
}
