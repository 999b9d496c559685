import ViewTree

/// All that differs between the versions of the scene format, and the grid that text is set on.
package struct TextRules: Equatable, Sendable {
  /// The scene's pixels per point.
  let scale: Double
  /// Whether the system font has San Francisco's widths and line metrics.
  private(set) var matchesSystemFont = false
  /// Whether emoji have the phone's size, and all come from the newest font.
  private(set) var matchesEmoji = false
  /// Whether a font's own gap lies between its lines.
  private(set) var addsLineGap = true
  /// Whether baselines lie on whole pixels.
  private(set) var snapsBaselines = false
  /// How far letters lie to the left of their exact place, in points. The phone rounds positions
  /// down to a part of a pixel, and this is what that comes to on average.
  private(set) var inkShift: Double = 0
  /// Whether plain text avoids a lone last word.
  private(set) var pushesOutPlainText = false
  /// Whether a fitted width takes in the space that a line broke at.
  private(set) var countsBreakingSpace = false
  /// Whether `kern` follows a line's last character too.
  private(set) var countsLastSpacing = false
  /// Whether a stated `kern` of 0 turns pair kerning off.
  private(set) var zeroKernStopsPairs = false

  /// Makes the rules of a scene.
  package init(version: Int = 1, scale: Double = 1) {
    self.scale = scale
    guard version >= 2 else { return }
    matchesSystemFont = true
    matchesEmoji = true
    addsLineGap = false
    snapsBaselines = true
    inkShift = 0.25 / scale
    pushesOutPlainText = true
    countsBreakingSpace = true
    countsLastSpacing = true
    zeroKernStopsPairs = true
  }

  func pushesOut(_ text: Text) -> Bool {
    guard text.lineBreakStrategy == .automatic else { return text.lineBreakStrategy == .pushOut }
    return pushesOutPlainText && text.isPlain
  }

  /// In points.
  func baseline(near y: Double) -> Double {
    snapsBaselines ? (y * scale + 0.5).rounded(.down) / scale : y
  }

  /// In points.
  func roundedUp(_ length: Double) -> Double { (length * scale - 1e-6).rounded(.up) / scale }

  /// The size that Noto's emoji are set at, in text of a size. On the phone the picture is a
  /// quarter larger than small text and as large as large text, and its advance is 8/7 of it.
  func emojiSize(inTextOfSize size: Double) -> Double {
    guard matchesEmoji else { return size }
    let picture = max(size, min(1.25 * size, 12 + size / 2))
    // A hair more than the font has, so that its rounding never adds a pixel to a label.
    let notoAdvance = 1.246
    return picture * 8 / 7 / notoAdvance
  }
}
