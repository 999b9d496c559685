import Codecs
import FileAccess
import Glibc
import Pixels
import ViewRaster
import WorkerThreads

/// Which goldens a run writes.
package enum RecordMode: String, CaseIterable, Sendable {
  case never, missing, failed, all
}

/// What came of comparing one scene with its golden.
package struct Outcome: Sendable {
  /// How a comparison ended.
  package enum Verdict: Sendable, Equatable {
    case passed, recorded
    /// `remedy` is the record mode that accepts the failure, if one does.
    case failed(String, remedy: RecordMode?)
  }

  package var verdict: Verdict
  /// What the render had to warn about.
  package var warnings: [Diagnostic] = []
  /// Whether the picture is one colour, and so would pass whatever its views did.
  package var isFlat = false
  /// PNG files named `expected`, `actual` and `difference`, as far as they exist, for a failure
  /// that is to be reported.
  package var images: [(name: String, bytes: [UInt8])] = []
}

/// Compares scenes with golden images, pixel by pixel.
package struct GoldenCheck: Sendable {
  package var record = RecordMode.never
  /// Levels per channel.
  package var tolerance = 0
  /// Whether a failure carries its pictures, for a report.
  package var keepsImages = false

  /// The files that the scenes are made from, which are never recorded over.
  package var files = RunFiles()

  /// Makes a check that records nothing and tolerates nothing.
  package init() {}

  /// Renders a scene, compares it, and records it if the mode says so and the golden is not frozen.
  package func run(
    golden path: String, renderer: Renderer, options: ExportOptions = ExportOptions(),
    scene load: () throws -> Scene
  ) -> Outcome {
    let protection =
      frozenMarker(of: path).map { "of \($0)" }
      ?? (files.reads(path) ? "it would overwrite \(path), which a scene reads" : nil)
    var check = self
    if protection != nil { check.record = .never }
    var outcome: Outcome
    do {
      let scene = try load()
      let picture = try renderer.render(scene, options: options)
      outcome = check.judge(picture, by: path, workers: Workers(team: renderer.team)) {
        try renderer.inspect(scene, options: options).names(at: $0, toWindow: $1, in: scene.source)
      }
    } catch {
      return Outcome(verdict: .failed("the scene does not render: \(error)", remedy: nil))
    }
    if let protection, case .failed(let message, .some) = outcome.verdict {
      outcome.verdict = .failed(
        message + "\nthe golden is never recorded, because \(protection)", remedy: nil)
    }
    return outcome
  }

  private func judge(
    _ picture: Picture, by path: String, workers: Workers, suspects: Suspects
  ) -> Outcome {
    var outcome = Outcome(
      verdict: .passed, warnings: picture.warnings, isFlat: picture.bitmap.isFlat)
    do {
      guard let mismatch = try compare(picture, withGolden: path, suspects: suspects)
      else { return outcome }
      if record == .all || record == .failed || record == mismatch.remedy {
        let png = try PNGEncoder(picture.bitmap, workers: workers).tight()
        try Folder.write(ReleaseStamp.stamped(png), to: path)
        outcome.verdict = .recorded
        return outcome
      }
      let note = mismatch.expected.flatMap { ReleaseStamp.note(on: $0, at: path) }
      let message = mismatch.message + (note.map { "\n" + $0 } ?? "")
      outcome.verdict = .failed(message, remedy: mismatch.remedy)
      if keepsImages {
        outcome.images = try images(of: mismatch, actual: picture.bitmap, workers: workers)
      }
    } catch {
      outcome.verdict = .failed("\(error)", remedy: nil)
    }
    return outcome
  }

  /// Names the views at some pixels, given the map from those to the window.
  private typealias Suspects = (_ pixels: [Point], _ toWindow: Affine) throws -> String

  private struct Mismatch {
    let message: String
    var remedy = RecordMode.failed
    var expected: FileBytes?
    var difference: Difference?
  }

  private func compare(
    _ picture: Picture, withGolden path: String, suspects: Suspects
  )
    throws -> Mismatch?
  {
    guard access(path, F_OK) == 0 else {
      return Mismatch(message: "the golden \(path) is missing", remedy: .missing)
    }
    let (file, expected): (FileBytes, Pixels)
    do {
      file = try OpenFile(path).read(limit: .max - 1) ?? FileBytes([])
      expected = try Pixels(file: file)
    } catch {
      return Mismatch(message: "cannot read the golden \(path): \(error)")
    }
    let actual = Pixels(picture)
    if let change = expected.sizeChange(to: actual) {
      return Mismatch(message: change, expected: file)
    }
    // Recording all of them brings every golden up to date, even one within the tolerance.
    let difference = Difference(
      expected: expected, actual: actual, tolerance: record == .all ? 0 : tolerance)
    guard !difference.isEmpty else { return nil }
    let views = try picture.toWindow.map {
      "\nviews there: " + (try suspects(difference.samples, $0))
    }
    return Mismatch(
      message: difference.summary + (views ?? ""), expected: file, difference: difference)
  }

  private func images(of mismatch: Mismatch, actual: Bitmap, workers: Workers) throws -> [(
    name: String, bytes: [UInt8]
  )] {
    var images = mismatch.expected.map { [(name: "expected", bytes: Array($0.buffer))] } ?? []
    images.append(("actual", try PNGEncoder(actual, workers: workers).fast()))
    if let difference = mismatch.difference {
      images.append(("difference", try difference.png()))
    }
    return images
  }
}

extension Scene {
  /// Each of `goldenTimes`, with what it adds to the name of a golden.
  package var goldenMoments: [(time: Double, suffix: String)] {
    goldenTimes.distinct.map { ($0, ".t" + $0.compactDescription) }
  }
}

extension Bitmap {
  fileprivate var isFlat: Bool {
    let first = row(bounds.minY)
    return memcmp(first, first + 1, 4 * (bounds.width - 1)) == 0
      && (bounds.minY..<bounds.maxY).allSatisfy { memcmp(first, row($0), 4 * bounds.width) == 0 }
  }
}
