@_exported import ObjectRuntime

// Foundation on Linux lacks the names that view code casts to.
public typealias CFArray = [Any]
public typealias CFData = NSData
public typealias CFString = String
public typealias CFDictionary = [AnyHashable: Any]
public typealias CFTypeRef = Any
public typealias CFTimeInterval = Double

public typealias CFAbsoluteTime = Double

public let HUGE = Float.greatestFiniteMagnitude
public let MAXFLOAT = Float.greatestFiniteMagnitude

public func CFAbsoluteTimeGetCurrent() -> CFAbsoluteTime { Date().timeIntervalSinceReferenceDate }
public func CFDataGetLength(_ data: CFData!) -> Int { data?.length ?? 0 }

public func CFDataGetBytePtr(_ data: CFData!) -> UnsafePointer<UInt8>! {
  data?.bytes.assumingMemoryBound(to: UInt8.self)
}

public func autoreleasepool<Result>(invoking body: () throws -> Result) rethrows -> Result {
  try body()
}
