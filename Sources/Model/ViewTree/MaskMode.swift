extension View {
  /// What of a mask lets its view through.
  public enum MaskMode: String, CaseIterable, Sendable {
    /// Where it is opaque.
    case alpha
    /// Where it is opaque and light.
    case luminance
    /// All that those two would hide.
    case invertedAlpha, invertedLuminance

    package var isInverted: Bool { self == .invertedAlpha || self == .invertedLuminance }
  }
}
