import ViewTree

public struct NSStringDrawingOptions: OptionSet, Sendable {
  public let rawValue: Int
  public init(rawValue: Int) { self.rawValue = rawValue }

  public static let usesLineFragmentOrigin = Self(rawValue: 1), usesFontLeading = Self(rawValue: 2)
  public static let truncatesLastVisibleLine = Self(rawValue: 32)
}

open class NSStringDrawingContext: NSObject {}

extension NSAttributedString {
  public func size() -> CGSize { CGSize(block(.usesLineFragmentOrigin).metrics(width: nil).size) }
  public func draw(in rect: CGRect) {
    draw(with: rect, options: .usesLineFragmentOrigin, context: nil)
  }

  public func draw(at point: CGPoint) {
    let block = block(.usesLineFragmentOrigin)
    block.draw(
      in: Rect(origin: point.value, size: block.metrics(width: nil).size.withSlack), alignment: .top
    )
  }

  /// Without `usesLineFragmentOrigin`, the rectangle's origin is where the baseline of one line starts.
  public func draw(
    with rect: CGRect, options: NSStringDrawingOptions = [], context: NSStringDrawingContext?
  ) {
    let block = block(options)
    var box = rect.value
    if !options.contains(.usesLineFragmentOrigin) || box.isEmpty || box.height > 1e6 {
      let natural = block.metrics(width: box.width.asLimit)
      box.size = Size(width: box.width.asLimit ?? natural.size.width, height: natural.size.height)
      if !options.contains(.usesLineFragmentOrigin) { box.origin.y -= natural.firstBaseline }
    }
    block.draw(in: Rect(origin: box.origin, size: box.size.withSlack), alignment: .top)
  }

  public func boundingRect(
    with size: CGSize, options: NSStringDrawingOptions = [], context: NSStringDrawingContext?
  ) -> CGRect {
    var metrics = block(options).metrics(width: size.width.native.asLimit)
    guard options.contains(.usesLineFragmentOrigin) else {
      return CGRect(
        origin: CGPoint(x: 0, y: metrics.firstBaseline - metrics.size.height),
        size: CGSize(metrics.size))
    }
    // Only whole lines count, and the first always does.
    if let room = size.height.native.asLimit, metrics.size.height > room + 1e-6 {
      func fitting(_ lines: Int) -> TextMetrics {
        block(options, lineLimit: lines).metrics(width: size.width.native.asLimit)
      }
      metrics = fitting(
        max(1, (1..<length + 1).partitionPoint { fitting($0).size.height <= room + 1e-6 } - 1))
    }
    return CGRect(origin: .zero, size: CGSize(metrics.size))
  }

  /// Outside a label, a mode that truncates or clips never wraps.
  private func block(_ options: NSStringDrawingOptions, lineLimit: Int = 0) -> TextBlock {
    let style =
      length == 0
      ? nil : attribute(.paragraphStyle, at: 0, effectiveRange: nil) as? NSParagraphStyle
    let truncates = options.contains(.truncatesLastVisibleLine)
    let wraps = truncates || [nil, .byWordWrapping, .byCharWrapping].contains(style?.lineBreakMode)
    let most =
      !options.contains(.usesLineFragmentOrigin)
      ? 1 : wraps ? 0 : 1 + string.count(where: \.isNewline)
    return TextBlock(self, lineLimit: lineLimit > 0 ? lineLimit : most) { text in
      if truncates, [.byWordWrapping, .byCharWrapping].contains(text.lineBreakMode) {
        text.lineBreakMode = .byTruncatingTail
      }
    }
  }
}

/// `String` has `NSString`'s methods on iOS, through bridging.
public protocol DrawableString: CustomStringConvertible {}

extension String: DrawableString {}
extension NSString: DrawableString {}

extension DrawableString {
  public typealias Attributes = [NSAttributedString.Key: Any]

  private func styled(_ attributes: Attributes?) -> NSAttributedString {
    NSAttributedString(string: description, attributes: attributes)
  }

  public func size(withAttributes attributes: Attributes? = nil) -> CGSize {
    styled(attributes).size()
  }
  public func draw(at point: CGPoint, withAttributes attributes: Attributes? = nil) {
    styled(attributes).draw(at: point)
  }
  public func draw(in rect: CGRect, withAttributes attributes: Attributes? = nil) {
    styled(attributes).draw(in: rect)
  }

  public func draw(
    with rect: CGRect, options: NSStringDrawingOptions = [], attributes: Attributes? = nil,
    context: NSStringDrawingContext?
  ) {
    styled(attributes).draw(with: rect, options: options, context: context)
  }

  public func boundingRect(
    with size: CGSize, options: NSStringDrawingOptions = [], attributes: Attributes? = nil,
    context: NSStringDrawingContext?
  ) -> CGRect {
    styled(attributes).boundingRect(with: size, options: options, context: context)
  }
}

extension Double {
  /// Callers say "no limit" by 0 or by a huge number.
  var asLimit: Double? { self > 0 && self < 1e6 ? self : nil }
}

extension Size {
  /// Text that is drawn in its own measured size must not be cut by rounding.
  fileprivate var withSlack: Size { Size(width: width + 0.001, height: height + 0.001) }
}
