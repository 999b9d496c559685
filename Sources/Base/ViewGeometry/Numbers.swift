#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

extension Comparable {
  /// The nearest value in a range. NaN gives the lower bound.
  @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
    self > range.upperBound ? range.upperBound : self > range.lowerBound ? self : range.lowerBound
  }
}

extension Int {
  /// Drops the fraction and never traps. The range is narrow enough for the product of two results
  /// to fit.
  @inlinable package init(saturating value: Double) {
    self.init(value.clamped(to: -1e9...1e9))
  }
}

extension Double {
  /// The shortest text that reads back as this number, with no ".0".
  package var compactDescription: String {
    abs(self) < 1e15 && self == rounded() ? String(Int(self)) : description
  }

  package func raised(to exponent: Double) -> Double { pow(self, exponent) }

  /// Some seconds, for a message.
  package var inSeconds: String { rounded(places: 3).compactDescription + " s" }

  /// The number without its last digits, where arithmetic leaves its noise.
  package func rounded(places: Int) -> Double {
    let factor = pow(10, Double(places))
    return abs(self) < 1e9 ? (self * factor).rounded() / factor + 0 : self
  }
}

extension RandomAccessCollection where Index == Int {
  /// The first index that fails a test which all before it pass, by bisection.
  @inlinable package func partitionPoint(_ isBefore: (Element) throws -> Bool) rethrows -> Int {
    var open = startIndex..<endIndex
    while !open.isEmpty {
      let middle = open.lowerBound + open.count / 2
      open = try isBefore(self[middle]) ? middle + 1..<open.upperBound : open.lowerBound..<middle
    }
    return open.lowerBound
  }
}
