@_exported import Foundation

/// The name of a method, as Swift or Objective-C writes it: `move`, `move(to:)` or `moveTo:`.
public struct Selector: Hashable, ExpressibleByStringLiteral, CustomStringConvertible, Sendable {
  public let description: String

  public init(_ name: String) { description = name }
  public init(stringLiteral name: String) { description = name }

  private var base: Substring { description.prefix { $0 != "(" && $0 != ":" } }

  /// Takes a method's full name in Swift.
  func names(_ method: String) -> Bool {
    guard !description.contains("(") else { return description == method }
    let parts = method.split { "():".contains($0) }
    let label = parts.dropFirst().first.map { $0.prefix(1).uppercased() + $0.dropFirst() } ?? ""
    return ["", label, "With" + label].contains { base == parts[0] + $0 }
  }

  public static func == (a: Selector, b: Selector) -> Bool { a.base == b.base }
  public func hash(into hasher: inout Hasher) { hasher.combine(base) }
}

public func NSSelectorFromString(_ name: String) -> Selector { Selector(name) }
public func NSStringFromSelector(_ selector: Selector) -> String { selector.description }
