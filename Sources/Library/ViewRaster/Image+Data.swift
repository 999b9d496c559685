import FoundationEssentials

extension Image {
  /// Makes an image from the bytes of a file, such as a PNG or a JPEG. Its source is a `data:` URI,
  /// so the scene holds it also when it is encoded.
  public init(data: some Sequence<UInt8>, contentMode: ContentMode = .scaleToFill) {
    self.init("data:;base64," + Data(data).base64EncodedString(), contentMode: contentMode)
  }
}

/// Files in memory, by the names that a scene has for them, as the `assets` of a `Capture` are.
extension [String: Data]: AssetProvider {
  /// Gives the file of that name.
  public func asset(for request: AssetRequest) throws -> Asset {
    guard let data = self[request.name] else {
      throw RenderError(.asset, "it is not among the assets")
    }
    // The seed is random, so no stranger's file can be made to pass for another.
    var hasher = Hasher()
    data.withUnsafeBytes { hasher.combine(bytes: $0) }
    return Asset(bytes: data, version: "memory \(data.count) \(hasher.finalize())")
  }
}
