extension View {
  /// Gives the view the likeness of a `UIBlurEffect`, by the name of its style: a blur under a veil.
  package mutating func wear(material style: String) {
    let thinness = ["systemUltraThin": 0.4, "systemThin": 0.6, "systemThick": 0.92, "light": 0.3]
    let alpha = thinness.first { style.hasPrefix($0.key) }?.value ?? 0.8
    let light = Color(hex: 0xF8F8F8, alpha: alpha)
    let dark = Color(hex: 0x202020, alpha: alpha)
    let name = style.lowercased()
    backdropBlur = 20
    backgroundColor =
      name.hasSuffix("dark")
      ? dark : name.hasSuffix("light") ? light : Color(light: light, dark: dark)
  }
}
