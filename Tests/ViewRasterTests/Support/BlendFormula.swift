import ViewRaster

/// W3C's Compositing and Blending Level 1, and Level 2's plus operators, step by step as they are
/// stated.
enum BlendFormula {
  /// Red, green, blue and alpha.
  static func premultiplied(_ mode: String, _ source: Color, over backdrop: Color) -> [Double] {
    let top = [source.red, source.green, source.blue]
    let under = [backdrop.red, backdrop.green, backdrop.blue]
    let a = source.alpha
    let b = backdrop.alpha
    func porterDuff(_ colors: [Double], _ sourceShare: Double, _ backdropShare: Double) -> [Double]
    {
      zip(colors + [1], under + [1]).map { min(1, a * sourceShare * $0 + b * backdropShare * $1) }
    }
    switch mode {
    case "plusLighter": return porterDuff(top, 1, 1)
    case "destinationOut": return porterDuff(top, 0, 1 - a)
    case "destinationIn": return porterDuff(top, 0, a)
    case "destinationOver": return porterDuff(top, 1 - b, 1)
    case "xor": return porterDuff(top, 1 - b, 1 - a)
    case "copy": return porterDuff(top, 1, 0)
    case "sourceIn": return porterDuff(top, b, 0)
    case "sourceOut": return porterDuff(top, 1 - b, 0)
    case "destinationAtop": return porterDuff(top, 1 - b, a)
    case "sourceAtop": return porterDuff(top, b, 1 - a)
    case "plusDarker":
      return zip(top + [1], under + [1]).map { max(0, min(1, a + b) - a * (1 - $0) - b * (1 - $1)) }
    default:
      return porterDuff(zip(top, mix(mode, top, under)).map { (1 - b) * $0 + b * $1 }, 1, 1 - a)
    }
  }

  private static func mix(_ mode: String, _ source: [Double], _ backdrop: [Double]) -> [Double] {
    switch mode {
    case "hue": setLum(setSat(source, sat(backdrop)), lum(backdrop))
    case "saturation": setLum(setSat(backdrop, sat(source)), lum(backdrop))
    case "color": setLum(source, lum(backdrop))
    case "luminosity": setLum(backdrop, lum(source))
    default: zip(source, backdrop).map { mix(mode, $0, $1) }
    }
  }

  private static func mix(_ mode: String, _ s: Double, _ b: Double) -> Double {
    switch mode {
    case "normal": return s
    case "multiply": return s * b
    case "screen": return 1 - (1 - s) * (1 - b)
    case "overlay": return mix("hardLight", b, s)
    case "darken": return min(s, b)
    case "lighten": return max(s, b)
    case "colorDodge": return b == 0 ? 0 : s == 1 ? 1 : min(1, b / (1 - s))
    case "colorBurn": return b == 1 ? 1 : s == 0 ? 0 : 1 - min(1, (1 - b) / s)
    case "hardLight": return s <= 0.5 ? mix("multiply", 2 * s, b) : mix("screen", 2 * s - 1, b)
    case "difference": return abs(s - b)
    case "exclusion": return s + b - 2 * s * b
    case "softLight":
      let lifted: Double = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : b.squareRoot()
      return s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lifted - b)
    default: return .nan
    }
  }

  private static func lum(_ c: [Double]) -> Double { 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2] }

  private static func sat(_ c: [Double]) -> Double { c.sorted()[2] - c.sorted()[0] }

  private static func setSat(_ c: [Double], _ s: Double) -> [Double] {
    sat(c) == 0 ? [0, 0, 0] : c.map { ($0 - c.sorted()[0]) * s / sat(c) }
  }

  private static func setLum(_ color: [Double], _ l: Double) -> [Double] {
    var c = color.map { $0 + l - lum(color) }
    let low = c.sorted()[0]
    let high = c.sorted()[2]
    if low < -1e-12 { c = c.map { l + ($0 - l) * l / (l - low) } }
    if high > 1 + 1e-12 { c = c.map { l + ($0 - l) * (1 - l) / (high - l) } }
    return c
  }
}
