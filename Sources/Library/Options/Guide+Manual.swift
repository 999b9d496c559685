extension Guide {
  /// A page of section 1, in roff.
  var manualPage: String {
    var lines = [
      ".TH \(program.uppercased().inRoff) 1 \"\" \"ViewRaster \(version)\"", ".SH NAME",
      program.inRoff + " \\- " + (purpose.prefix(1).lowercased() + purpose.dropFirst()).inRoff,
      ".SH SYNOPSIS",
    ]
    lines += usages.flatMap { Self.item(program + " " + $0.arguments, $0.purpose) }
    lines.append(".SH OPTIONS")
    for section in sections {
      lines.append(".SS " + section.title.inRoff)
      lines += section.entries.flatMap { Self.item($0.synopsis, $0.summary) }
    }
    lines.append(".SH NOTES")
    lines += notes.flatMap { [".PP", $0.inRoff] }
    lines += [".SH SEE ALSO", "The manual in /usr/share/doc/viewraster."]
    return lines.joined(separator: "\n")
  }

  private static func item(_ term: String, _ meaning: String) -> [String] {
    [".TP", "\\fB" + term.inRoff + "\\fR", "\\&" + meaning.inRoff]
  }
}

extension String {
  fileprivate var inRoff: String {
    map { $0 == "\\" ? "\\e" : $0 == "-" ? "\\-" : String($0) }.joined()
  }
}
