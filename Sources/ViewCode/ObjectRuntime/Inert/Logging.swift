// Nothing in this folder can change a picture. The system's log has no place here, so messages go nowhere.

public struct OSLogType: Sendable {
  public static let `default` = Self(), info = Self(), debug = Self(), error = Self(),
    fault = Self()
}

public final class OSLog: Sendable {
  public static let `default` = OSLog(subsystem: "", category: ""),
    disabled = OSLog(subsystem: "", category: "")

  public init(subsystem: String, category: String) {}
}

public func os_log(
  _ message: StaticString, log: OSLog = .default, type: OSLogType = .default, _ arguments: Any...
) {}
public func os_log(
  _ type: OSLogType, log: OSLog = .default, _ message: StaticString, _ arguments: Any...
) {}

public struct Logger: Sendable {
  public init() {}
  public init(subsystem: String, category: String) {}

  public func log(level: OSLogType = .default, _ message: String) {}
  public func debug(_ message: String) {}
  public func info(_ message: String) {}
  public func notice(_ message: String) {}
  public func warning(_ message: String) {}
  public func error(_ message: String) {}
  public func fault(_ message: String) {}
}
