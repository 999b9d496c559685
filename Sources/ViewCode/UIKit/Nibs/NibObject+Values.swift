import Hosting
import Importing
import ViewTree

extension NibObject {
  var uiFont: UIFont? { child("fontDescription").map { UIFont(preferred: $0.font) } }

  func uiColor(_ key: String) -> UIColor? { color(key).map(UIColor.init(following:)) }

  func image(_ key: String) -> UIImage? {
    guard let name = child(key)?["image"] ?? self[key] else { return nil }
    let image =
      (child(key) ?? self)["catalog"] == "system" ? UIImage(systemName: name) : UIImage(named: name)
    return child(key)?["renderingMode"] == "template"
      ? image?.withRenderingMode(.alwaysTemplate) : image
  }

  /// Xcode saves a choice by the name of its case.
  func choice<Choice: RawRepresentable<Int>>(_ key: String) -> Choice? {
    self[key].flatMap { name in (0...101).lazy.compactMap(Choice.init).first { "\($0)" == name } }
  }
}

extension NSTextAlignment {
  init(_ value: Text.Alignment) {
    self =
      [.left: .left, .center: .center, .right: .right, .justified: .justified][value] ?? .natural
  }
}

extension NSLineBreakMode {
  init(_ value: Text.LineBreakMode) {
    self = (0...5).compactMap(Self.init).first { "\($0)" == value.rawValue } ?? .byTruncatingTail
  }
}

extension NSAttributedString {
  convenience init(_ text: Text) {
    let style = NSMutableParagraphStyle()
    (style.alignment, style.lineBreakMode, style.lineSpacing) = (
      NSTextAlignment(text.alignment), NSLineBreakMode(text.lineBreakMode), text.lineSpacing
    )
    (style.lineHeightMultiple, style.minimumLineHeight, style.maximumLineHeight) = (
      text.lineHeightMultiple, text.minimumLineHeight, text.maximumLineHeight
    )
    let whole = NSMutableAttributedString(string: "")
    for run in text.runs {
      let attributes: [Key: Any?] = [
        .font: UIFont(run.font ?? text.font),
        .foregroundColor: UIColor(following: run.color ?? text.color), .paragraphStyle: style,
        .kern: run.kern, .underlineStyle: run.isUnderlined ? 1 : 0,
        .strikethroughStyle: run.isStruckThrough ? 1 : 0,
        .baselineOffset: run.baselineOffset,
        .backgroundColor: run.backgroundColor.map(UIColor.init(following:)),
      ]
      whole.append(
        NSAttributedString(string: run.text, attributes: attributes.compactMapValues { $0 }))
    }
    self.init(attributedString: whole)
  }
}
