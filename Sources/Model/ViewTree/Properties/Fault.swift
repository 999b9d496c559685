/// What is wrong with a value. It gathers its place on the way up from the value to the scene.
package struct Fault: Sendable {
  let message: String
  /// A fault that is no error is a warning.
  let isError: Bool
  /// The key that a rule about a whole object blames.
  let key: String?
  private var path: String
  private var viewID: String?
  private var hasMetView = false

  private init(_ message: String, isError: Bool, key: String?) {
    self.message = message
    self.isError = isError
    self.key = key
    path = key.map { "." + $0 } ?? ""
  }

  static func error(_ message: String, at key: String? = nil) -> Fault {
    Fault(message, isError: true, key: key)
  }

  static func warning(_ message: String) -> Fault { Fault(message, isError: false, key: nil) }

  /// The fault as the holder of its value sees it. A step is `.key` or `[index]`.
  func inside(_ step: String) -> Fault {
    var fault = self
    fault.path = step + path
    return fault
  }

  /// Only the nearest view lends its id.
  func inside(_ view: View) -> Fault {
    guard !hasMetView else { return self }
    var fault = self
    fault.hasMetView = true
    fault.viewID = view.id
    return fault
  }

  var place: String { Diagnostic.place(String(path.dropFirst()), id: viewID) }
}
