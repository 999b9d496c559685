import Hosting
import ViewTree

/// An attributed string as the engine's texts. A text has one paragraph style, so there is one for each
/// change of style, and they stand one under the other.
struct TextBlock {
  private var parts: [(text: Text, gapBefore: Double)] = []
  private var assets: [String: Data] = [:]
  /// The line around the letters, and whether they are filled as well.
  private var outline: (stroke: Text.Stroke, isFilled: Bool)?
  /// The most lines of all parts together; 0 is any number.
  private let lineLimit: Int

  init(_ string: NSAttributedString, lineLimit: Int, adjust: (inout Text) -> Void = { _ in }) {
    self.lineLimit = max(0, lineLimit)
    var gap = 0.0
    for (part, style) in Self.paragraphGroups(of: string) {
      var text = capturedText(of: part, assets: &assets)
      adjust(&text)
      parts.append((text, parts.isEmpty ? 0 : gap + style.paragraphSpacingBefore))
      gap = style.paragraphSpacing + style.lineSpacing
    }
    guard let first = parts.first?.text, case var range = NSRange(),
      let percent = capturedNumber(
        string.attribute(.strokeWidth, at: 0, longestEffectiveRange: &range, in: string.whole)),
      percent != 0
    else { return }
    if range != string.whole {
      Host.report("the strokeWidth of a string's first letter is drawn for all of it")
    }
    let color =
      (string.attribute(.strokeColor, at: 0, effectiveRange: nil) as? UIColor)?.cgColor.value
      ?? first.color
    outline = (Text.Stroke(color: color, width: abs(percent) / 100 * first.font.size), percent < 0)
  }

  private static func paragraphGroups(of string: NSAttributedString) -> [(
    NSAttributedString, NSParagraphStyle
  )] {
    guard string.length > 0 else { return [] }
    var groups: [(range: NSRange, style: NSParagraphStyle)] = []
    var start = 0
    for line in string.string.utf16.split(separator: 10, omittingEmptySubsequences: false) {
      let style =
        string.attribute(.paragraphStyle, at: min(start, string.length - 1), effectiveRange: nil)
        as? NSParagraphStyle ?? .default
      if groups.last?.style == style, style.paragraphSpacing == 0, style.paragraphSpacingBefore == 0
      {
        groups[groups.count - 1].range.length += 1 + line.count
      } else {
        groups.append((NSRange(location: start, length: line.count), style))
      }
      start += line.count + 1
    }
    guard groups.count > 1 else { return [(string, groups[0].style)] }
    // An empty paragraph is a space, so that it has the height of its line.
    return groups.map { range, style in
      let blank = NSAttributedString(
        string: " ",
        attributes: string.attributes(
          at: min(range.location, string.length - 1), effectiveRange: nil))
      return (range.length > 0 ? string.attributedSubstring(from: range) : blank, style)
    }
  }

  /// The parts that the limit of lines leaves, each with its top.
  private func stacked(width: Double?) -> [(text: Text, top: Double, metrics: TextMetrics)] {
    var (placed, left) = ([(text: Text, top: Double, metrics: TextMetrics)](), lineLimit)
    for (var text, gap) in parts where lineLimit == 0 || left > 0 {
      text.numberOfLines = lineLimit == 0 ? 0 : left
      let top = placed.last.map { $0.top + $0.metrics.size.height + gap } ?? 0
      placed.append((text, top, HostFonts.measure(text, width: width)))
      if parts.count > 1 { left -= HostFonts.lineCount(of: text, width: width) }
    }
    return placed
  }

  func metrics(width: Double?) -> TextMetrics {
    let all = stacked(width: width)
    guard let first = all.first, let last = all.last else {
      return TextMetrics(size: .zero, firstBaseline: 0, lastBaseline: 0)
    }
    return TextMetrics(
      size: Size(
        width: all.map(\.metrics.size.width).max() ?? 0, height: last.top + last.metrics.size.height
      ),
      firstBaseline: first.metrics.firstBaseline, lastBaseline: last.top + last.metrics.lastBaseline
    )
  }

  /// Draws in the current context.
  func draw(in rect: Rect, alignment: Text.VerticalAlignment) {
    guard parts.count > 1 else {
      guard var text = parts.first?.text else { return }
      (text.numberOfLines, text.verticalAlignment) = (lineLimit, alignment)
      return draw(text, in: rect)
    }
    let top =
      rect.minY + max(0, rect.height - metrics(width: rect.width).size.height) * alignment.share
    for (var text, offset, metrics) in stacked(width: rect.width) where top + offset < rect.maxY {
      text.verticalAlignment = .top
      let height = min(metrics.size.height, rect.maxY - top - offset)
      draw(text, in: Rect(x: rect.minX, y: top + offset, width: rect.width, height: height))
    }
  }

  /// iOS strokes over the fill, and a scene under it, so the stroke is a clear text of its own.
  private func draw(_ text: Text, in rect: Rect) {
    var stroked = text
    (stroked.color, stroked.stroke) = (.clear, outline?.stroke)
    for index in stroked.runs.indices {
      (stroked.runs[index].color, stroked.runs[index].backgroundColor) = (nil, nil)
    }
    for layer in (outline?.isFilled == false ? [] : [text]) + (outline == nil ? [] : [stroked])
    where !rect.isEmpty {
      var view = View()
      view.text = layer
      let overhang =
        layer.shadowReach + 2
        * (layer.runs.compactMap(\.font?.size) + [layer.font.size]).reduce(0, max)
      UIGraphicsGetCurrentContext()?.draw(view, in: rect, overhang: overhang, assets: assets)
    }
  }
}

// `ViewCapture` has the one reader of attributes. It imports this module, so the linker joins the two.
@_silgen_name("viewraster_captured_text")
private func capturedText(of string: NSAttributedString, assets: inout [String: Data]) -> Text
@_silgen_name("viewraster_captured_number")
private func capturedNumber(_ value: Any?) -> Double?
