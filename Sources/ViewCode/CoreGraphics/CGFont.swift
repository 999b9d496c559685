/// The name of a font, for a `CATextLayer`.
public final class CGFont: Sendable {
  public let postScriptName: CFString?

  public init?(_ name: CFString) { postScriptName = name }
}
