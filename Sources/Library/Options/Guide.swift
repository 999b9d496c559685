import ViewTree

/// All that a program says about its own use. Its help, its manual page and its shell completions
/// are all written from this.
package struct Guide {
  /// The options of one table, and the commands that take them.
  package struct Section {
    let title: String
    /// The empty name stands for the program without a command.
    let commands: [String]
    let entries: [OptionUsage]

    package init<Target>(_ title: String, for commands: [String], _ table: OptionTable<Target>) {
      self.title = title
      self.commands = commands
      entries = table.usages
    }
  }

  let program: String
  let version: String
  let purpose: String
  let commands: [String]
  let usages: [(arguments: String, purpose: String)]
  let sections: [Section]
  let notes: [String]

  /// Makes a guide. Each of the `notes` is a paragraph.
  package init(
    program: String, version: String, purpose: String, commands: [String] = [],
    usages: [(arguments: String, purpose: String)], sections: [Section], notes: [String]
  ) {
    self.program = program
    self.version = version
    self.purpose = purpose
    self.commands = commands
    self.usages =
      usages + [
        ("--help, --version, --manual", "Print this, the versions, or the manual page"),
        ("--completions SHELL", "Print completions for bash, zsh or fish"),
      ]
    self.sections = sections
    self.notes = notes
  }

  /// Whether the arguments ask for help, the manual page or completions.
  package static func isAsked(by arguments: some Collection<String>) -> Bool {
    arguments.contains { $0 == "--help" || $0 == "-h" }
      || ["--manual", "--completions"].contains(arguments.first)
  }

  /// What such arguments ask for.
  package func answer(to arguments: some Collection<String>) throws(RenderError) -> String {
    switch arguments.first {
    case "--manual": manualPage
    case "--completions": try completions(for: arguments.dropFirst().first ?? "")
    default: help
    }
  }

  /// The text of `--help`.
  package var help: String {
    func line(_ usage: String, _ summary: String, column: Int) -> String {
      "  " + usage + String(repeating: " ", count: max(2, column - usage.count)) + summary
    }
    let calls = usages.map { line(program + " " + $0.arguments, $0.purpose, column: 41) }
    let tables = sections.map { section in
      [section.title + ":"] + section.entries.map { line($0.synopsis, $0.summary, column: 26) }
    }
    let lists = ([["Usage:"] + calls] + tables).map { $0.joined(separator: "\n") }
    return ([purpose + "."] + lists + notes).joined(separator: "\n\n")
  }
}
