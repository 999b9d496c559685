import ViewRaster

extension RenderError {
  /// Throws one error that lists the failures among some things, if there are any.
  package static func throwIfAny(_ failures: [RenderError], of total: Int, _ things: String)
    throws(RenderError)
  {
    guard !failures.isEmpty else { return }
    let lines = ["\(failures.count) of \(total) \(things) failed:"] + failures.map { "  \($0)" }
    throw RenderError(.scene, lines.joined(separator: "\n"))
  }
}

extension Result {
  package var failure: Failure? { if case .failure(let error) = self { error } else { nil } }
}
