import ViewTree

/// An object of a xib or a storyboard, for making a live one. It reads colours, fonts, layout and
/// constraints as an import does.
package struct NibObject {
  private let element: Element
  private let project: Project
  private let names: ViewNames

  init(_ element: Element, project: Project, names: ViewNames) {
    (self.element, self.project, self.names) = (element, project, names)
  }

  private func object(_ other: Element) -> NibObject {
    NibObject(other, project: project, names: names)
  }

  /// The name of its element, such as `label`.
  package var kind: String { element.name }
  package var id: String? { element.id }
  package var isController: Bool { element.isController }
  package var savedFrame: Rect? { element.savedFrame }
  package var font: Font { element.font }
  package var insets: EdgeInsets { element.insets }
  package var size: Size { element.size }
  package var contentMode: ContentMode { element.contentMode }
  package var lineBreakMode: Text.LineBreakMode? { element.lineBreakMode }
  package var children: [NibObject] { element.children.map(object) }
  /// The tint that its storyboard gives to all controllers.
  package var globalTint: Color? { project.globalTint }

  package subscript(key: String) -> String? { element.string(key) }
  package func number(_ key: String) -> Double? { element.number(key) }
  package func flag(_ key: String) -> Bool? { element.flag(key) }
  package func color(_ key: String) -> Color? { project.color(element.child(key)) }
  package func child(_ key: String) -> NibObject? { element.child(key).map(object) }
  package func list(_ name: String) -> [NibObject] { element.list(name).map(object) }

  package func attributedText(_ key: String) -> Text? {
    element.child(key).map { saved in
      var text = Text("", color: .label)
      text.take(saved, in: project)
      return text
    }
  }

  /// Its look, its layout and a label's text. The id is what constraints call it.
  package func shell(isPlaced: Bool) -> View {
    var reader = ViewReader(
      element: element, project: project, names: names, tint: project.tint,
      view: View(id: names[element]))
    reader.readShell(isPlaced: isPlaced)
    return reader.view
  }

  /// Its constraints, with the ids by which outlets name them.
  package var constraints: [(id: String?, value: Constraint)] {
    let reader = ViewReader(
      element: element, project: project, names: names, tint: project.tint, view: View())
    return element.list("constraints").compactMap { saved in
      reader.constraint(saved).map { (saved.id, $0) }
    }
  }
}
