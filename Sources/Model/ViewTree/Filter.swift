extension View {
  /// One step of `filters` or `backdropFilters`. The filters that CSS has follow its formulas, on
  /// sRGB values.
  public enum Filter: Sendable {
    /// A Gaussian blur, by its sigma in points.
    case blur(Double)
    /// The same with the edges repeated, so that the view stays opaque and nothing spreads.
    case opaqueBlur(Double)
    /// Multiplies the colours; 1 changes nothing.
    case brightness(Double)
    /// Multiplies the distance from mid grey; 1 changes nothing.
    case contrast(Double)
    /// Multiplies the saturation; 1 changes nothing.
    case saturate(Double)
    /// Moves towards grey, sepia or the negative, by 0 to 1.
    case grayscale(Double)
    case sepia(Double)
    case invert(Double)
    /// Turns the hues, by an angle in radians.
    case hueRotate(Double)
    /// Fills squares of this many points with their mean colour.
    case pixellate(Double)
    /// Darkens towards the corners of the bounds, where 1 gives black.
    case vignette(Double)
    /// Four rows of five numbers, as SVG's `feColorMatrix`.
    case colorMatrix([Double])
    /// Looks each colour up in a .cube file, a Hald image, or a 512×512 image of 8×8 tiles.
    case lut(String, intensity: Double = 1)
    /// Adds a die-cut edge of a width in points.
    case outline(width: Double, color: Color = .white)
  }
}

extension View.Filter: Equatable {
  /// Whether two filters are the same. File names have to be the same bytes.
  public static func == (a: Self, b: Self) -> Bool {
    a.amount?.key == b.amount?.key && a.amount?.value == b.amount?.value && a.matrix == b.matrix
      && a.lookUp == b.lookUp && a.edge == b.edge
  }
}
