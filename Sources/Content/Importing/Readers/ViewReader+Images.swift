import ViewTree

extension ViewReader {
  mutating func readImageView() {
    let mode = element.contentMode
    let picture = project.picture("image", of: element) ?? Project.Picture()
    view.show(picture, mode: mode, tint: tint)
    // Symbols are aligned as a line of text is, which is a little taller than most of them.
    if picture.isSymbol { view.ownLayout.alignmentRectInsets = EdgeInsets(top: -0.5, bottom: -1) }
  }

  /// A material is a blur under a veil.
  mutating func readVisualEffect() {
    readContentView()
    guard let style = element.children(named: "blurEffect").first?["style"] else { return }
    let thinness = ["systemUltraThin": 0.4, "systemThin": 0.6, "systemThick": 0.92, "light": 0.3]
    let alpha = thinness.first { style.hasPrefix($0.key) }?.value ?? 0.8
    let light = Color(hex: 0xF8F8F8, alpha: alpha)
    let dark = Color(hex: 0x202020, alpha: alpha)
    let name = style.lowercased()
    view.backdropBlur = 20
    view.backgroundColor =
      name.hasSuffix("dark")
      ? dark : name.hasSuffix("light") ? light : Color(light: light, dark: dark)
  }
}

extension View {
  /// Without a file, the view has the picture's size, and keeps the mode for an image to come.
  mutating func show(
    _ picture: Project.Picture, mode: ContentMode, tint: Color, tintsByDefault: Bool = false
  ) {
    var shown = picture.image ?? Image("")
    shown.contentMode = mode
    if picture.image != nil, picture.isTemplate ?? tintsByDefault { shown.tintColor = tint }
    image = shown
    setAsideStylesWithoutContent(keepsEmptyText: true)
    if let size = picture.size { ownLayout.intrinsicContentSize = size }
  }
}
