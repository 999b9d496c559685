import FileAccess
import GoldenTesting
import Options
import ViewRaster

/// `render test [SCENES [GOLDEN]]` and `render test --project FILE`
struct TestCommand {
  private var suite = GoldenSuite()
  private var report, project: String?
  private var variants: [String] = []

  /// The command that accepts a failure gives these anew, or has no use for them.
  private static let unrepeated = [
    "record", "report", "filter", "variant", "project", "shard", "jobs",
  ]

  static var table: OptionTable<TestCommand> {
    OptionTable([
      Option(
        "record", .choice("MODE", of: RecordMode.names) { RecordMode(name: $0) },
        "Write goldens: never (default), missing, failed or all"
      ) { $0.suite.check.record = $1 },
      Option("tolerance", .whole("LEVELS", 0...255), "Levels that each channel may differ by (0)") {
        $0.suite.check.tolerance = $1
      },
      Option("report", .text("DIR"), "Write images, junit.xml and index.html here") {
        $0.report = $1
      },
      Option(
        "filter", .text("TEXT"), "Run only this scene or golden, or else paths that hold the text"
      ) {
        $0.suite.filter = $1
      },
      Option("variant", .text("NAME:OPTIONS"), "Keep a.NAME.png under these options; repeatable") {
        $0.variants.append($1)
      },
      Option("project", .text("FILE"), "Test what this viewraster.json lists") { $0.project = $1 },
      Option("jobs", .whole("N"), "How many goldens to check at once; one to a core by default") {
        $0.suite.jobs = $1
      },
      Option("shard", .shard, "Run the I-th of N equal parts of the goldens") {
        $0.suite.shard = $1
      },
    ])
  }

  init(_ arguments: ArraySlice<String>) throws {
    let shared: [Option<Self>] =
      ExportOptions.table.rows(at: \.suite.options) + Grants.commandTable.rows(at: \.suite.grants)
    var repeated: [String] = []
    let paths = try OptionTable(Self.table.options + shared).read(arguments: arguments, into: &self)
    {
      if !Self.unrepeated.contains($0) { repeated += $1 }
    }
    guard paths.count <= 2 else {
      throw RenderError(.option, "expected at most two folders, as in: render test Scenes Golden")
    }
    suite.scenes = paths.first ?? suite.scenes
    suite.goldens = paths.dropFirst().first ?? suite.goldens
    if project != nil, !paths.isEmpty {
      throw RenderError(.option, "a project names its own folders, so give none beside --project")
    }
    // An app's folder holds much that is no scene, and its project says what is.
    let own = paths.count < 2 ? ProjectFile.name.path(from: paths.first ?? ".") : nil
    if let path = project ?? (own?.realPath == nil ? nil : own) {
      suite.use(try ProjectFile(contentsOf: path, limits: suite.grants.limits))
    }
    suite.check.keepsImages = report != nil
    suite.arguments = repeated
    suite.variants = try variants.map(Variant.init)
    try suite.options.checkWithoutScene()
  }

  func run() throws {
    let run = try suite.run()
    for line in run.remarks { Console.say(line) }
    for failure in run.failures {
      let accept = run.remedies[failure.name.verbatim].map { "\nto accept: " + $0 } ?? ""
      Console.say(
        "FAILED \(failure.name): " + (failure.message + accept).replacing("\n", with: "\n  "))
    }
    if let report { try Report(of: run).write(toFolder: report) }
    try Console.output(line: run.counts)
    guard run.failures.isEmpty else {
      let lines = [
        "\(run.failures.count) of \(run.results.count) goldens failed", run.versionNote,
        report.map { "the report is \($0)/index.html" },
      ]
      throw RenderError(.scene, lines.compactMap { $0 }.joined(separator: "\n"))
    }
  }
}

extension ValueForm<(number: Int, count: Int)> {
  fileprivate static var shard: Self {
    text("I/N", "a part and the number of parts, from 1/N to N/N", example: "1/4") { text in
      let numbers = text.split(separator: "/", omittingEmptySubsequences: false).map {
        Int($0.trimmed) ?? 0
      }
      return numbers.count == 2 && numbers[0] >= 1 && numbers[0] <= numbers[1]
        ? (numbers[0], numbers[1]) : nil
    }
  }
}
