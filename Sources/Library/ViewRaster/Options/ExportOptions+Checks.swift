extension ExportOptions {
  /// Throws for what no scene's `export` could put right.
  package func checkWithoutScene() throws(RenderError) {
    var options = withPreset
    options.isAsPlaced = false
    try options.check()
  }

  func check() throws(RenderError) {
    func require(_ holds: Bool, _ message: @autoclosure () -> String) throws(RenderError) {
      if !holds { throw RenderError(.option, message()) }
    }
    for (name, value) in [
      ("width", width), ("height", height), ("longest-side", longestSide), ("max-bytes", maxBytes),
    ] {
      try require(value ?? 1 > 0, "\(name): expected a whole number above 0")
    }
    try require(scale.map { $0 > 0 && $0.isFinite } ?? true, "scale: expected a number above 0")
    try require(
      size.map { min($0.width, $0.height) > 0 && $0.width.isFinite && !$0.height.isNaN } ?? true,
      "size: expected a width and a height above 0")
    try require(
      locale.map(LanguageTag.isWellFormed) ?? true,
      "locale: expected a language tag, such as de or pt-BR")
    try require((1...100).contains(quality ?? 1), "quality: expected a whole number from 1 to 100")
    try require(
      (0...16_000).contains(margin ?? 0), "margin: expected a whole number from 0 to 16000")
    try require(
      (0...16_000).contains(outline?.width ?? 0), "outline: expected a width from 0 to 16000")
    try require(
      time.map { $0 >= 0 && $0.isFinite } ?? true, "time: expected a number that is not negative")
    try require(
      duration.map { $0 > 0 && $0.isFinite } ?? true, "duration: expected a number above 0")
    try require((1...120).contains(fps ?? 1), "fps: expected a number from 1 to 120")
    try require((0...65_535).contains(loop ?? 0), "loop: expected a whole number from 0 to 65535")
    try require(
      colorSpace != .displayP3 || format?.hasColorProfile != false,
      "color-space: \(format?.traits.title ?? "") has only sRGB")
    try require(view != nil || isAsPlaced != true, "as-placed needs a view")
    try require(
      [scale != nil, width != nil || height != nil, longestSide != nil].count(where: { $0 }) <= 1,
      "scale, width or height, and longest-side each set the output's size; give one of them")
    let shortest = [width, height, longestSide].compactMap { $0 }.min() ?? .max
    try require(
      2 * border < shortest,
      "the outline and the margin take \(2 * border) of \(shortest) pixels, which leaves no room")
  }
}
