import ViewTree

/// The sign of a system button, or a cell's accessory.
package struct SignLikeness: Likeness {
  private let path: String
  private let color: Color
  private let width: Double
  package let size: Size

  private static let info = "M11 10 V16 M11 6.5 V7"
  private static let ringed = [
    "infoLight": info, "infoDark": info, "detailDisclosure": info,
    "contactAdd": "M11 6 V16 M6 11 H16",
    "close": "M7.5 7.5 L14.5 14.5 M14.5 7.5 L7.5 14.5",
  ]

  /// Gives nil for a type of button that has none.
  package init?(buttonType: String, tint: Color) {
    guard let sign = Self.ringed[buttonType] else { return nil }
    (path, size, color, width) = (
      "M1 11 A10 10 0 1 1 21 11 A10 10 0 1 1 1 11 " + sign, Size(width: 22, height: 22), tint, 1.4
    )
  }

  package init(accessoryType: String, tint: Color) {
    width = 2
    (path, size, color) =
      accessoryType == "checkmark"
      ? ("M1 7.5 L5.5 13 L13.5 1", Size(width: 15, height: 14), tint)
      : ("M1 1 L6.5 6.5 L1 12", Size(width: 8, height: 13), .system("tertiaryLabel"))
  }

  package func view(id: String) -> View {
    .sign(path, id: id, size: size, color: color, width: width)
  }

  package func dress(_ view: inout View) {
    view.ownLayout.intrinsicContentSize = size
    view.add(self.view(id: view.part("sign")), View.sides("centerX", "centerY"))
  }
}
