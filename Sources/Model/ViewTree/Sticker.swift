extension Scene {
  /// What a pack's manifest says of a scene.
  public struct Sticker: Equatable, Sendable {
    /// The emoji that find the sticker, the most fitting first.
    public var emojis: [String]
    /// What a screen reader says for it.
    public var accessibilityText: String?

    /// Makes a description.
    public init(emojis: [String] = [], accessibilityText: String? = nil) {
      self.emojis = emojis
      self.accessibilityText = accessibilityText
    }
  }
}
