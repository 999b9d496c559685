import FileAccess
import FoundationEssentials
import ViewRaster

/// The files of `--report`: each failure's images, JUnit XML and one page that needs no other file.
package struct Report {
  private let run: GoldenSuite.Run

  package init(of run: GoldenSuite.Run) { self.run = run }

  /// Writes the images, junit.xml and index.html.
  package func write(toFolder folder: String) throws(RenderError) {
    func write(_ bytes: [UInt8], as name: String) throws(RenderError) {
      try run.files.checkOutput(folder + "/" + name)
      try Folder.write(bytes, to: folder + "/" + name)
    }
    for (name, outcome) in run.results {
      // An earlier report's pictures would pass for this run's.
      let earlier = ["expected", "actual", "difference"].map { "\(folder)/\(name).\($0).png" }
      for path in earlier where !run.files.reads(path) {
        try? FileManager.default.removeItem(atPath: path)
      }
      for image in outcome.images { try write(image.bytes, as: "\(name).\(image.name).png") }
    }
    try write(Array(junit.text.utf8), as: "junit.xml")
    try write(Array(page.text.utf8), as: "index.html")
  }

  private var junit: Markup {
    let cases: [Markup] = run.results.map { name, outcome in
      guard case .failed(let message, _) = outcome.verdict else {
        return "  <testcase classname=\"golden\" name=\"\(name)\"/>"
      }
      let headline = String(message.prefix { $0 != "\n" })
      return
        "  <testcase classname=\"golden\" name=\"\(name)\"><failure message=\"\(headline)\">\(message)</failure></testcase>"
    }
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuite name="render test" tests="\(String(run.results.count))" failures="\(String(run.failures.count))" errors="0">
      \(cases)
      </testsuite>

      """
  }

  private var page: Markup {
    let failures = run.failures
    let count = run.results.count.grouped
    let title =
      failures.isEmpty
      ? "All \(count) goldens hold" : "\(failures.count.grouped) of \(count) goldens failed"
    let notes =
      [run.versionNote].compactMap { failures.isEmpty ? nil : $0 }
      + run.orphans.map { "\($0) has no scene" }
    let warnings =
      run.results.filter(\.outcome.isFlat).map {
        "\($0.name) is one flat colour, so it tests nothing"
      }
      + run.results.flatMap(\.outcome.warnings).map(\.line).distinct
    let details: Markup = """
      <details><summary>\(warnings.count.counting("warning or note", "warnings and notes"))</summary><pre>\(warnings.joined(separator: "\n"))</pre></details>
      """
    return """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>\(title)</title>
      <style>\(Markup(trusted: PackageResources.report_css))</style>
      <h1>\(title)</h1>
      \(notes.map { note -> Markup in "<p class=\"note\">\(note)</p>" })
      \(warnings.isEmpty ? "" : details)
      \(failures.map { section(name: $0.name, message: $0.message, images: $0.outcome.images) })
      <script>\(Markup(trusted: PackageResources.report_js))</script>
      </html>

      """
  }

  private func section(name: String, message: String, images: [(name: String, bytes: [UInt8])])
    -> Markup
  {
    let figures: [Markup] = images.map { kind, bytes in
      let source = Markup(trusted: Array(Data(bytes).base64EncodedData()))
      return
        "<figure class=\"\(kind)\"><figcaption>\(kind)</figcaption><img alt=\"\(kind)\" src=\"data:image/png;base64,\(source)\"></figure>"
    }
    let controls: Markup = """
      <div class="controls">
      <button data-mode="side" aria-pressed="true">Side by side</button>
      <button data-mode="swipe" aria-pressed="false">Swipe</button>
      <button data-mode="blink" aria-pressed="false">Blink</button>
      <input type="range" min="0" max="100" value="50" aria-label="Swipe position">
      </div>
      """
    let accept = run.remedies[name.verbatim].map { command -> Markup in
      "<p>To accept: <code>\(command)</code></p>"
    }
    return """
      <section data-mode="side">
      <h2>\(name)</h2>
      <pre>\(message)</pre>
      \(accept ?? "")
      \(images.count > 1 ? controls : "")
      <div class="pictures">\(figures)</div>
      </section>
      """
  }
}
