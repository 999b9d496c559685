import ViewTree

/// What a text layer says.
struct TextData {
  /// The text from one frame until the next document.
  struct Document {
    let frame: Double
    let text, fontName: String
    let size, lineHeight, tracking, baselineShift, strokeWidth: Double
    let fill, stroke: Color?
    let alignment: Text.Alignment
    /// The box that it wraps in. Without one, it starts on the layer's origin.
    let box: Rect?
  }

  /// What an animator that covers all of the text changes.
  struct Animator {
    let fill: Varying<Color>?
    /// Its position, scale, rotation and opacity.
    let placement: Placement
  }

  let documents: [Document]
  private(set) var animators: [Animator] = []
  private(set) var unsupported: [String] = []

  init(_ data: Object) {
    documents = data["d"].filled["k"].list.map { key in
      let own = key["s"]
      func color(_ key: StaticString) -> Color? {
        own[key].exists ? Color(lottie: own[key].doubles) : nil
      }
      let (size, sides) = (own["s"].double ?? 10, Point(lottie: own["sz"].doubles))
      let lines = (own["t"].text ?? "").split(omittingEmptySubsequences: false) {
        $0.isNewline || $0 == "\u{3}"
      }
      let text = lines.joined(separator: "\n")
      let box = Rect(
        origin: Point(lottie: own["ps"].doubles), size: Size(width: sides.x, height: sides.y))
      return Document(
        frame: key["t"].double ?? 0, text: own["ca"].int == 1 ? text.uppercased() : text,
        fontName: own["f"].text ?? "", size: size, lineHeight: own["lh"].double ?? 1.2 * size,
        tracking: own["tr"].double ?? 0, baselineShift: own["ls"].double ?? 0,
        strokeWidth: own["sw"].double ?? 0, fill: color("fc"), stroke: color("sc"),
        alignment: [1: .right, 2: .center, 4: .right, 5: .center, 6: .justified][own["j"].int ?? 0]
          ?? .left,
        box: box.isEmpty ? nil : box)
    }
    if data["p"]["m"].exists { unsupported.append("text on a path") }
    for animator in data["a"].list {
      let (range, changes) = (animator["s"], animator["a"])
      let ends = Varying.all([range["s"].number(), range["e"].number(100), range["o"].number()])
      guard ends.isConstant, ends[0] == [0, 100, 0] else {
        unsupported.append("an animator of single letters")
        continue
      }
      animators.append(
        Animator(
          fill: changes["fc"].exists ? changes["fc"].color() : nil, placement: Placement(changes)))
    }
  }
}
