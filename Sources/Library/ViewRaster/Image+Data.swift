import FoundationEssentials

extension Image {
  /// Makes an image from the bytes of a file, such as a PNG or a JPEG. Its source is a `data:` URI,
  /// so the scene holds it also when it is encoded.
  public init(data: some Sequence<UInt8>, contentMode: ContentMode = .scaleToFill) {
    self.init("data:;base64," + Data(data).base64EncodedString(), contentMode: contentMode)
  }
}
