import Foundation

/// A value that each thread has for itself.
package struct ThreadLocal<Value>: Sendable {
  private let key: String

  package init(_ name: String) { key = "ViewRaster." + name }

  package var value: Value? {
    get { Thread.current.threadDictionary[key] as? Value }
    nonmutating set { Thread.current.threadDictionary[key] = newValue }
  }
}
