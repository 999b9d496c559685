import ViewTree

/// The functions of CSS Color 4. As in Chromium, a colour outside sRGB is cut channel by channel.
enum CSSColor {
  private typealias RGB = SIMD3<Double>

  /// Gives the colour as `rgba()`, or nil if the function is none that is known.
  static func plain(_ name: String, _ arguments: Substring) -> String? {
    var fields = arguments.fields.map { $0.lowercased() }
    let space = name == "color" && !fields.isEmpty ? fields.removeFirst() : name
    let values = fields.compactMap { Quantity($0 == "none" ? "0" : $0) }
    guard values.count == fields.count, (3...4).contains(values.count),
      let color = color(values, in: space)
    else { return nil }
    let levels = [color.x, color.y, color.z].map {
      String(Int(saturating: (255 * $0).rounded()).clamped(to: 0...255))
    }
    return "rgba(\(levels.joined(separator: ",")),\(values.dropFirst(3).first?.length(of: 1) ?? 1))"
  }

  private static func color(_ values: [Quantity], in space: String) -> RGB? {
    /// The arguments are what 100% stands for in each component.
    func numbers(_ first: Double, _ second: Double, _ third: Double) -> RGB {
      RGB(zip(values, [first, second, third]).map { $0.length(of: $1) ?? $0.degrees ?? 0 })
    }
    switch space {
    case "rgb", "rgba": return numbers(255, 255, 255) / 255
    case "srgb": return numbers(1, 1, 1)
    case "srgb-linear": return encoded(numbers(1, 1, 1))
    case "display-p3":
      let own = numbers(1, 1, 1)
      return Color(displayP3Red: own.x, green: own.y, blue: own.z).components(in: .sRGB)
    case "hsl", "hsla":
      let hsl = numbers(360, 100, 100)
      let (saturation, light) = ((hsl.y / 100).clamped(to: 0...1), (hsl.z / 100).clamped(to: 0...1))
      return light + (2 * pure(hue: hsl.x) - 1) * saturation * min(light, 1 - light)
    case "hwb":
      let hwb = numbers(360, 100, 100)
      let whole = max(100, hwb.y + hwb.z)
      return pure(hue: hwb.x) * (1 - (hwb.y + hwb.z) / whole) + hwb.y / whole
    case "lab": return fromLab(numbers(100, 125, 125))
    case "lch": return fromLab(rectangular(numbers(100, 150, 360)))
    case "oklab": return fromOklab(numbers(1, 0.4, 0.4))
    case "oklch": return fromOklab(rectangular(numbers(1, 0.4, 360)))
    default: return nil
    }
  }

  private static func pure(hue: Double) -> RGB {
    let distances = [0.0, 120, 240].map { abs((hue - $0).remainder(dividingBy: 360)) }
    return RGB(distances.map { (2 - $0 / 60).clamped(to: 0...1) })
  }

  private static func rectangular(_ polar: RGB) -> RGB {
    let chroma = Point(angle: polar.z * .pi / 180) * polar.y
    return RGB(polar.x, chroma.x, chroma.y)
  }

  private static func fromOklab(_ lab: RGB) -> RGB {
    let roots = product(
      [
        [1, 0.3963377774, 0.2158037573], [1, -0.1055613458, -0.0638541728],
        [1, -0.0894841775, -1.2914855480],
      ], lab)
    let toLight: [RGB] = [
      [4.0767416621, -3.3077115913, 0.2309699292], [-1.2684380046, 2.6097574011, -0.3413193965],
      [-0.0041960863, -0.7034186147, 1.7076147010],
    ]
    return encoded(product(toLight, roots * roots * roots))
  }

  private static func fromLab(_ lab: RGB) -> RGB {
    let middle = (lab.x + 16) / 116
    let roots: [Double] = [middle + lab.y / 500, middle, middle - lab.z / 200]
    let xyz = RGB(roots.map { $0 > 6 / 29 ? $0 * $0 * $0 : (116 * $0 - 16) * 27 / 24389 })
    let whiteOfD50 = RGB(0.96429568, 1, 0.82510460)
    let toLight: [RGB] = [
      [3.13413596, -1.61738633, -0.49066195], [-0.97879550, 1.91625457, 0.03344273],
      [0.07195538, -0.22897683, 1.40538606],
    ]
    return encoded(product(toLight, xyz * whiteOfD50))
  }

  private static func product(_ rows: [RGB], _ column: RGB) -> RGB {
    RGB(rows.map { ($0 * column).sum() })
  }

  private static func encoded(_ light: RGB) -> RGB {
    RGB([light.x, light.y, light.z].map(Color.Space.value))
  }
}
