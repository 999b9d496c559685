import FileAccess
import GoldenTesting
import Options
import ViewRaster

/// `render compare A.png B.png`
struct CompareCommand {
  private var tolerance = 0
  private var picture: String?
  private var paths: [String] = []

  static var table: OptionTable<CompareCommand> {
    OptionTable([
      Option("tolerance", .whole("LEVELS", 0...255), "Levels that each channel may differ by (0)") {
        $0.tolerance = $1
      },
      Option("diff", .text("OUT.png"), "Write a picture of what differs") { $0.picture = $1 },
    ])
  }

  init(_ arguments: ArraySlice<String>) throws {
    paths = try Self.table.read(arguments: arguments, into: &self)
    guard paths.count == 2 else {
      throw RenderError(.option, "expected two images, as in: render compare a.png b.png")
    }
    if let picture { try RunFiles(reading: paths).checkOutput(picture) }
  }

  func run() throws {
    let (first, second) = try (Pixels(contentsOf: paths[0]), Pixels(contentsOf: paths[1]))
    let both = "\(paths[0]) and \(paths[1]) differ: "
    if let change = first.sizeChange(to: second) { throw RenderError(.scene, both + change) }
    let difference = Difference(expected: first, actual: second, tolerance: tolerance)
    if let picture { try Output.write(difference.png(), to: picture) }
    guard difference.isEmpty else { throw RenderError(.scene, both + difference.summary) }
  }
}
