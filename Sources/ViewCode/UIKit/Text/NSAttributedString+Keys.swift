extension NSAttributedString.Key {
  public static var font: Self { Self("NSFont") }
  public static var paragraphStyle: Self { Self("NSParagraphStyle") }
  public static var foregroundColor: Self { Self("NSColor") }
  public static var backgroundColor: Self { Self("NSBackgroundColor") }
  public static var kern: Self { Self("NSKern") }
  public static var baselineOffset: Self { Self("NSBaselineOffset") }
  public static var underlineStyle: Self { Self("NSUnderline") }
  public static var strikethroughStyle: Self { Self("NSStrikethrough") }
  public static var strokeColor: Self { Self("NSStrokeColor") }
  public static var strokeWidth: Self { Self("NSStrokeWidth") }
  public static var shadow: Self { Self("NSShadow") }
  public static var attachment: Self { Self("NSAttachment") }
}

public struct NSUnderlineStyle: OptionSet, Sendable {
  public let rawValue: Int
  public init(rawValue: Int) { self.rawValue = rawValue }

  public static let single = Self(rawValue: 1)
}

extension NSAttributedString {
  public convenience init(attachment: NSTextAttachment) {
    self.init(string: "\u{FFFC}", attributes: [.attachment: attachment])
  }

  /// Foundation on Linux has no `init()`.
  public convenience init(_: Void = ()) { self.init(string: "") }

  var whole: NSRange { NSRange(location: 0, length: length) }
}
