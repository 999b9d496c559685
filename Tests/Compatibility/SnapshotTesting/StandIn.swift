// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

// The part of swift-snapshot-testing's interface that `.image` is built on, so that no test needs the network.
import Foundation

public struct Diffing<Value> {
  public let diff: (Value, Value) -> (String, [Never])?

  public init(
    toData: (Value) -> Data, fromData: (Data) -> Value,
    diff: @escaping (Value, Value) -> (String, [Never])?
  ) { self.diff = diff }
}

public struct Snapshotting<Value, Format> {
  public let pathExtension: String?
  public let diffing: Diffing<Format>
  public let snapshot: (Value) -> Format

  public func pullback<Other>(_ transform: @escaping (Other) -> Value) -> Snapshotting<
    Other, Format
  > {
    Snapshotting<Other, Format>(pathExtension: pathExtension, diffing: diffing) {
      snapshot(transform($0))
    }
  }
}

extension Snapshotting where Value == Format {
  public init(pathExtension: String?, diffing: Diffing<Format>) {
    self.init(pathExtension: pathExtension, diffing: diffing) { $0 }
  }
}
