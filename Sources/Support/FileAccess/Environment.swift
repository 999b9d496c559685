import Glibc

/// The value of one of the process's environment variables.
package func environment(_ name: String) -> String? { getenv(name).map { String(cString: $0) } }
