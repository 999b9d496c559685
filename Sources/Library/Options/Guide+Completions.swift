import ViewTree

extension Guide {
  /// A script that completes commands, the flags of each, their choices, and otherwise files.
  func completions(for shell: String) throws(RenderError) -> String {
    switch shell {
    case "bash": return bashScript
    case "zsh": return zshScript
    case "fish": return fishScript
    default:
      throw RenderError(.option, "--completions takes bash, zsh or fish, not \(shell.quoted)")
    }
  }

  private func entries(of command: String) -> [OptionUsage] {
    sections.filter { $0.commands.contains(command) }.flatMap(\.entries)
  }

  /// The branches of a shell's `case` on the first argument.
  private func branches(_ body: ([OptionUsage]) -> String) -> String {
    (commands + [""]).map { "    \($0.isEmpty ? "*" : $0)) \(body(entries(of: $0))) ;;" }
      .joined(separator: "\n")
  }

  private var bashScript: String {
    let choices = sections.flatMap(\.entries).filter { !$0.choices.isEmpty }.map {
      "    \($0.flag)) words=\($0.choices.shellLine.shellWord) ;;"
    }
    return """
      _\(program)() {
        local flags words=
        case ${COMP_WORDS[1]} in
      \(branches { "flags=" + $0.map(\.flag).shellLine.shellWord })
        esac
        case $3 in
      \(choices.joined(separator: "\n"))
        esac
        [[ $2 != -* ]] || words="$flags --help --version"
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
        [[ $COMP_CWORD != 1 || $2 == -* ]] ||
          mapfile -t COMPREPLY < <(compgen -f -W \(commands.shellLine.shellWord) -- "$2")
      }
      complete -o default -o filenames -F _\(program) \(program)
      """
  }

  private var zshScript: String {
    func specification(_ entry: OptionUsage) -> String {
      let summary = entry.summary.map { "[]:\\".contains($0) ? "\\\($0)" : String($0) }.joined()
      let action = entry.choices.isEmpty ? "_files" : "(\(entry.choices.shellLine))"
      let value = entry.placeholder == nil ? "" : ":value:" + action
      return "*\(entry.flag)[\(summary)]\(value)".shellWord
    }
    let calls = branches {
      (["_arguments"] + $0.map(specification) + ["'*:file:_files'"]).joined(
        separator: " \\\n      ")
    }
    return """
      #compdef \(program)
      (( CURRENT != 2 )) || compadd -- \(commands.joined(separator: " "))
      case $words[2] in
      \(calls)
      esac
      """
  }

  private var fishScript: String {
    var lines = commands.map { "complete -c \(program) -n __fish_use_subcommand -a \($0)" }
    for section in sections {
      let others = commands.filter { !section.commands.contains($0) }
      let condition =
        section.commands.contains("")
        ? ["not", "__fish_seen_subcommand_from"] + others
        : ["__fish_seen_subcommand_from"] + section.commands
      lines += section.entries.map { entry in
        let value =
          entry.placeholder == nil
          ? "" : entry.choices.isEmpty ? " -r" : " -x -a " + entry.choices.shellLine.shellWord
        return "complete -c \(program) -n \(condition.shellLine.shellWord) -l \(entry.name)"
          + "\(value) -d \(entry.summary.shellWord)"
      }
    }
    return lines.joined(separator: "\n")
  }
}

extension [String] {
  /// The words as a line that a shell splits into them again.
  fileprivate var shellLine: String { map(\.shellWord).joined(separator: " ") }
}
