import Batching
import ViewRaster
import WorkerThreads

/// What `render batch --data` says about its rows, each of which it names by its line.
struct RowReport: Sendable {
  private let file: String
  private let template: Scene
  private let said = Locked<Set<Diagnostic>>([])

  /// The most warnings that are printed, and the most rows that are named for one matter.
  private static let mostWarnings = 20, mostRows = 10

  init(file: String, template: Scene) {
    self.file = file
    self.template = template
  }

  /// The warnings that no earlier row had. One about the template would come with every row.
  func news(among warnings: [Diagnostic], onLine line: Int) -> [Diagnostic] {
    let new = said.withLock { said in
      warnings.filter { said.insert($0).inserted && said.count <= Self.mostWarnings }
    }
    return new.map { template.source.warnings.contains($0) ? $0 : located($0, onLine: line) }
  }

  func summary(of outcomes: [RowBatch.Outcome]) -> [String] {
    let unsaid = said.withLock { $0.count } - Self.mostWarnings
    let rest =
      unsaid > 0
      ? [
        "note: \(unsaid.grouped) more warnings are not shown; --strict fails each row that has one"
      ] : []
    return rest
      + [Diagnostic.Topic.cutText, .placeholder].compactMap { topic in
        let rows = outcomes.compactMap { outcome -> String? in
          guard let (path, topics) = try? outcome.result.get(), topics.contains(topic) else {
            return nil
          }
          return "\n  \(file): line \(outcome.line): \(path)"
        }
        let count = "\(rows.count) \(rows.count == 1 ? "row" : "rows")"
        let matter =
          topic == .cutText ? "text was cut" : "an image was missing, and a placeholder drawn,"
        let more = rows.count > Self.mostRows ? "\n  and \(rows.count - Self.mostRows) more" : ""
        return rows.isEmpty
          ? nil : "note: \(matter) in \(count):" + rows.prefix(Self.mostRows).joined() + more
      }
  }

  func failures(among outcomes: [RowBatch.Outcome]) -> [RenderError] {
    outcomes.compactMap { outcome in
      outcome.result.failure.map {
        RenderError($0.kind, located($0.diagnostic, onLine: outcome.line).description)
      }
    }
  }

  private func located(_ diagnostic: Diagnostic, onLine line: Int) -> Diagnostic {
    let inner = Diagnostic(diagnostic.message, at: diagnostic.place)
    return Diagnostic(inner.description, at: "line \(line)", file: file)
  }
}
