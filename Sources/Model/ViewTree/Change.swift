extension Scene {
  /// A new value for one key of one view. With changes, any scene is a template.
  public struct Change: Hashable, Sendable {
    /// A view's id, a dot and a key, which may go deeper: `title.font.size`.
    public var key: String
    /// Text for a text key is taken as it is. Other values have the scene's spellings.
    public var value: String
    /// Whether the value came from JSON as something else than text.
    package var isJSON = false
    /// Whether `27,5` is a number, where the key takes no pair of them.
    package var mayHaveDecimalComma = false

    /// Makes a change.
    public init(_ key: String, to value: String) {
      self.key = key
      self.value = value
    }

    package static let limit = 1000
  }
}
