import FileAccess

extension Scene {
  /// Reads a scene file, a xib or a storyboard. Its images, fonts and asset catalogs are looked for
  /// beside it.
  public init(contentsOfFile path: String, limits: Limits = Limits()) throws(RenderError) {
    try self.init(contentsOfFile: path, for: ExportOptions(), limits: limits)
  }

  /// The same, with a say in what is taken from a xib or a storyboard.
  ///
  /// - Parameters:
  ///   - path: The file.
  ///   - options: Their `root` chooses the view, their `device` the size classes and margins, and
  ///     their `locale` the strings.
  ///   - catalogs: More asset catalogs, or folders of them.
  ///   - limits: The sizes past which the file is refused.
  public init(
    contentsOfFile path: String, for options: ExportOptions, catalogs: [String] = [],
    limits: Limits = Limits()
  ) throws(RenderError) {
    self = try SceneFile(path: path, limits: limits).scene(
      for: options, resources: AppResources(catalogs: catalogs))
  }

  /// Reads a scene from JSON text. It may name files under the working folder, and under
  /// `source.directory`, where its relative paths start.
  public init(json: String, limits: Limits = Limits()) throws(RenderError) {
    try self.init(json: json.utf8, limits: limits)
  }

  /// Reads a scene from the UTF-8 bytes of JSON, such as a `Data`.
  public init(json: some Collection<UInt8>, limits: Limits = Limits()) throws(RenderError) {
    self = try SceneFile(FileBytes(json), name: nil, limits: limits).scene(
      for: ExportOptions(), sets: nil)
  }
}
