// Nothing in this folder can change a picture. Curves are always as fine as an export needs, and text is
// always smooth and at its exact place.
extension CGContext {
  public func flush() {}
  public func synchronize() {}
  public func setFlatness(_ flatness: CGFloat) {}
  public func setShouldSmoothFonts(_ flag: Bool) {}
  public func setAllowsFontSmoothing(_ flag: Bool) {}
  public func setShouldSubpixelPositionFonts(_ flag: Bool) {}
  public func setAllowsFontSubpixelPositioning(_ flag: Bool) {}
  public func setShouldSubpixelQuantizeFonts(_ flag: Bool) {}
  public func setAllowsFontSubpixelQuantization(_ flag: Bool) {}
}
