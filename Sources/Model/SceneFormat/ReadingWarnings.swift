import ViewTree

/// What reading a file has to warn about.
struct ReadingWarnings {
  private(set) var all: [Diagnostic] = []
  /// The suggestion for each unknown key among some valid ones.
  private var suggestions: [[String]: String] = [:]

  private var isFull: Bool { all.count >= Diagnostic.warningLimit }

  mutating func add(_ message: String, at value: JSON) {
    if !isFull { all.append(Diagnostic(message, at: value.place)) }
  }

  mutating func addUnknownKey(_ value: JSON, among names: @autoclosure () -> [String]) {
    if isFull { return }
    let question = [value.key] + names()
    let answer = suggestions[question] ?? value.key.suggestion(from: Array(question.dropFirst()))
    suggestions[question] = answer
    add("unknown key \(value.key.quoted)" + answer, at: value)
  }
}
