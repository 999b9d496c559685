import Likenesses
import ViewTree

extension ViewReader {
  mutating func readImageView() {
    let mode = element.contentMode
    let picture = project.picture("image", of: element) ?? Project.Picture()
    view.show(picture, mode: mode, tint: tint)
    view.ownLayout.alignmentRectInsets = EdgeInsets(x: 0, y: -picture.spareHeight / 2)
    view.ownLayout.intrinsicContentSize?.height += picture.spareHeight
  }

  mutating func readVisualEffect() {
    readContentView()
    guard let style = element.children(named: "blurEffect").first?["style"] else { return }
    view.wear(material: style)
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
