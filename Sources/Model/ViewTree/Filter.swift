extension View {
  /// One step of `filters` or `backdropFilters`. Exactly one of its properties is set.
  ///
  /// Those that CSS has follow CSS's formulas, on sRGB values.
  public struct Filter: Equatable, Sendable {
    /// A colour look-up table.
    public struct LookUp: Equatable, Sendable {
      /// A .cube file, a Hald image, or a 512×512 image of 8×8 tiles.
      @Verbatim public var file: String
      /// How far colours move towards the table's, from 0 to 1.
      public var intensity: Double = 1
    }

    /// A die-cut edge around all that is at least half opaque.
    public struct Outline: Equatable, Sendable {
      /// The width, in points.
      public var width: Double
      /// The colour.
      public var color = Color.white
    }

    /// The amount, in the filter of this name.
    public internal(set) var blur, brightness, contrast, saturate, grayscale, sepia: Double?
    /// The amount, in the filter of this name.
    public internal(set) var invert, hueRotate, pixellate, vignette: Double?
    /// The numbers of a `colorMatrix` filter.
    public internal(set) var colorMatrix: [Double]?
    /// The table of a `lut` filter.
    public internal(set) var lut: LookUp?
    /// The edge of an `outline` filter.
    public internal(set) var outline: Outline?

    /// A Gaussian blur, by its sigma in points.
    public static func blur(_ sigma: Double) -> Filter { Filter(blur: sigma) }
    /// Multiplies the colours; 1 changes nothing.
    public static func brightness(_ factor: Double) -> Filter { Filter(brightness: factor) }
    /// Multiplies the distance from mid grey; 1 changes nothing.
    public static func contrast(_ factor: Double) -> Filter { Filter(contrast: factor) }
    /// Multiplies the saturation; 1 changes nothing.
    public static func saturate(_ factor: Double) -> Filter { Filter(saturate: factor) }
    /// Moves towards grey, by 0 to 1.
    public static func grayscale(_ amount: Double) -> Filter { Filter(grayscale: amount) }
    /// Moves towards sepia, by 0 to 1.
    public static func sepia(_ amount: Double) -> Filter { Filter(sepia: amount) }
    /// Moves towards the negative, by 0 to 1.
    public static func invert(_ amount: Double) -> Filter { Filter(invert: amount) }
    /// Turns the hues, by an angle in radians.
    public static func hueRotate(_ angle: Double) -> Filter { Filter(hueRotate: angle) }
    /// Fills squares of this many points with their mean colour.
    public static func pixellate(_ side: Double) -> Filter { Filter(pixellate: side) }
    /// Darkens towards the corners of the bounds, where 1 gives black.
    public static func vignette(_ amount: Double) -> Filter { Filter(vignette: amount) }

    /// Four rows of five numbers, as SVG's `feColorMatrix`.
    public static func colorMatrix(_ numbers: [Double]) -> Filter { Filter(colorMatrix: numbers) }

    /// Looks each colour up in a table.
    public static func lut(_ file: String, intensity: Double = 1) -> Filter {
      Filter(lut: LookUp(file: file, intensity: intensity))
    }

    /// Adds a die-cut edge.
    public static func outline(width: Double, color: Color = .white) -> Filter {
      Filter(outline: Outline(width: width, color: color))
    }
  }
}
