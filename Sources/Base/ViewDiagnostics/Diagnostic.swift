@_exported import ViewGeometry

/// A message about a scene, with its place.
public struct Diagnostic: Hashable, Sendable, CustomStringConvertible {
  /// The name of the scene's file.
  public var file: String?
  /// A path such as `root.subviews[2].frame` with the view's id, or a line and a column.
  public var place: String?
  /// What is wrong, and what was expected.
  public var message: String
  /// `topic` is set for what a batch sums up.
  package var topic: Topic?

  /// What a batch sums up.
  package enum Topic: Sendable {
    /// A label does not show all of its text. That is no warning, since a scene may intend it.
    case cutText
    /// A placeholder stands in for an image.
    case placeholder
    /// An app's code would add something. That is a note, which `strict` lets pass.
    case code
  }

  /// Reading gives no more warnings than this, since a fault in a generator repeats for every view.
  package static let warningLimit = 1000

  package init(
    _ message: String, at place: String? = nil, file: String? = nil, topic: Topic? = nil
  ) {
    self.topic = topic
    self.message = message
    self.place = place
    self.file = file
  }

  /// The file, the place and the message on one line.
  public var description: String {
    [file, place, message].compactMap { $0 }.joined(separator: ": ")
  }

  /// The line that a console shows.
  package var line: String { (topic == .code ? "note: " : "warning: ") + description }

  /// The one spelling of a place in the tree.
  package static func place(_ path: String, id: String?) -> String {
    id.map { "\(path) (id \($0.quoted))" } ?? path
  }

  /// The message with the name of a file, unless it has one.
  package func inFile(_ name: String?) -> Diagnostic {
    Diagnostic(message, at: place, file: file ?? name, topic: topic)
  }
}

/// Why a scene could not be read, laid out, drawn or saved.
public struct RenderError: Error, Hashable, CustomStringConvertible {
  /// The kind of cause. Later releases may add kinds.
  public enum Kind: Codable, Sendable {
    /// The text is not JSON, or not XML.
    case syntax
    /// The scene has a wrong value, conflicting constraints, or a warning under `strict`.
    case scene
    /// An image or a font is missing or broken.
    case asset
    /// A server did not send an image or a font in time.
    case lateAsset
    /// The server of an image or a font failed twice: with a 5xx, a 429 or no connection.
    case unavailableAsset
    /// One of the `Limits` would be passed.
    case limit
    /// An option has a wrong value, or contradicts another.
    case option
    /// A file could not be read or written, or a library failed.
    case system
    /// The deadline passed.
    case deadline
  }

  /// The kind of cause.
  public let kind: Kind
  /// The cause and its place.
  public private(set) var diagnostic: Diagnostic
  /// Whether the file that was being read is not at fault, as when its decoder is missing or killed.
  package private(set) var blamesMachine = false

  package static func machine(_ message: String) -> RenderError {
    var error = RenderError(.system, message)
    error.blamesMachine = true
    return error
  }

  package init(_ kind: Kind, _ message: String, at place: String? = nil, file: String? = nil) {
    self.kind = kind
    diagnostic = Diagnostic(message, at: place, file: file)
  }

  /// Wraps an error from code whose errors are not typed.
  package init(_ error: any Error) {
    self = error as? RenderError ?? RenderError(.system, "\(error)")
  }

  /// The file, the place and the message.
  public var description: String { diagnostic.description }

  /// Whether an image or a font could not be had, so that a placeholder may stand in.
  package var isMissingAsset: Bool { [.asset, .lateAsset, .unavailableAsset].contains(kind) }

  /// Fills in what the code that threw could not know.
  package func located(at place: String? = nil, file: String? = nil) -> RenderError {
    var error = self
    error.diagnostic = Diagnostic(
      diagnostic.message, at: diagnostic.place ?? place, file: diagnostic.file ?? file)
    return error
  }
}
