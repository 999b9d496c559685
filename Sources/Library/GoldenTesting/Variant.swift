import Options
import ViewRaster

/// Options under which each scene has a golden of its own, as in `dark:--appearance dark`.
package struct Variant: Sendable {
  /// What stands before `.png`.
  package let name: String
  /// The variant as it was given, for the command that accepts a failure.
  let text: String
  private let arguments: [String]

  /// Reads a name, a colon and options.
  package init(_ text: String) throws(RenderError) {
    let name = String(text.prefix { $0 != ":" })
    guard name != text, !name.isEmpty,
      name.allSatisfy({ $0.isLetter || $0.isNumber || "-_@+.".contains($0) }),
      let arguments = text.dropFirst(name.count + 1).shellWords
    else {
      let form = "a name, a colon and options, as in dark:'--appearance dark'"
      throw RenderError(.option, "variant: expected \(form), not \(text.quoted)")
    }
    self.name = name
    self.text = text
    self.arguments = arguments
  }

  /// The variant's options on top of those that all variants share.
  func options(over shared: ExportOptions) throws(RenderError) -> ExportOptions {
    var own = ExportOptions()
    do throws(RenderError) {
      if let extra = try ExportOptions.table.read(arguments: arguments, into: &own).first {
        throw RenderError(.option, "unexpected argument \(extra.quoted)")
      }
      own.fill(from: shared)
      try own.checkWithoutScene()
    } catch {
      throw error.located(at: "variant \(name.quoted)")
    }
    return own
  }
}
