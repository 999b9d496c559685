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

  /// How it ended.
  package var verdict: Verdict
  /// What the render had to warn about.
  package var warnings: [Diagnostic] = []
  /// PNG files named `expected`, `actual` and `difference`, as far as they exist, for a failure
  /// that is to be reported.
  package var images: [(name: String, bytes: [UInt8])] = []
}

/// Compares scenes with golden images, pixel by pixel.
package struct GoldenCheck: Sendable {
  /// Which goldens are written.
  package var record = RecordMode.never
  /// Levels per channel.
  package var tolerance = 0
  /// Whether a failure carries its pictures, for a report.
  package var keepsImages = false

  /// Makes a check that records nothing and tolerates nothing.
  package init() {}

  /// Renders a scene, compares it, and records it if the mode says so and the golden is not frozen.
  package func run(golden path: String, renderer: Renderer, scene load: () throws -> Scene)
    -> Outcome
  {
    guard let marker = frozenMarker(of: path) else {
      return check(golden: path, renderer: renderer, scene: load)
    }
    var frozen = self
    frozen.record = .never
    var outcome = frozen.check(golden: path, renderer: renderer, scene: load)
    if case .failed(let message, .some) = outcome.verdict {
      outcome.verdict = .failed(
        message + "\nthe golden is never recorded, because of \(marker)", remedy: nil)
    }
    return outcome
  }

  private func check(golden path: String, renderer: Renderer, scene load: () throws -> Scene)
    -> Outcome
  {
    let scene: Scene
    let picture: Picture
    do {
      scene = try load()
      picture = try renderer.render(scene)
    } catch {
      return Outcome(verdict: .failed("the scene does not render: \(error)", remedy: nil))
    }
    let workers = Workers(count: renderer.threads)
    var outcome = Outcome(verdict: .passed, warnings: picture.warnings)
    do {
      guard let mismatch = try compare(picture, of: scene, withGolden: path, renderer: renderer)
      else { return outcome }
      if record == .all || record == .failed || record == mismatch.remedy {
        try Folder.write(PNGEncoder(picture.bitmap, workers: workers).tight(), to: path)
        outcome.verdict = .recorded
        return outcome
      }
      outcome.verdict = .failed(mismatch.message, remedy: mismatch.remedy)
      if keepsImages {
        outcome.images = try images(of: mismatch, actual: picture.bitmap, workers: workers)
      }
    } catch {
      outcome.verdict = .failed("\(error)", remedy: nil)
    }
    return outcome
  }

  private struct Mismatch {
    let message: String
    var remedy = RecordMode.failed
    var expected: FileBytes?
    var difference: Difference?
  }

  private func compare(
    _ picture: Picture, of scene: Scene, withGolden path: String, renderer: Renderer
  ) throws
    -> Mismatch?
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
    guard (expected.width, expected.height) == (picture.width, picture.height) else {
      return Mismatch(
        message:
          "the size changed from \(expected.width)×\(expected.height) to \(picture.width)×\(picture.height)",
        expected: file)
    }
    // Recording all of them brings every golden up to date, even one within the tolerance.
    guard
      let difference = Difference(
        expected: expected, actual: Pixels(picture), tolerance: record == .all ? 0 : tolerance)
    else { return nil }
    let inspection = try renderer.inspect(scene)
    let points = difference.samples.map { inspection.canvas.origin + $0 * (1 / scene.scale) }
    let names = inspection.views(at: points, pixelSize: 1 / scene.scale).map {
      $0.steps.place(id: $0.view.id)
    }
    let views =
      names.prefix(5).joined(separator: ", ")
      + (names.count > 5 ? " and \((names.count - 5).grouped) more" : "")
    return Mismatch(
      message: difference.summary + "\nviews there: " + (names.isEmpty ? "none" : views),
      expected: file,
      difference: difference)
  }

  private func images(of mismatch: Mismatch, actual: Bitmap, workers: Workers) throws -> [(
    name: String, bytes: [UInt8]
  )] {
    var images = mismatch.expected.map { [(name: "expected", bytes: Array($0.buffer))] } ?? []
    images.append(("actual", try PNGEncoder(actual, workers: workers).fast()))
    if let difference = mismatch.difference {
      images.append(("difference", try PNGEncoder(difference.picture(), workers: workers).fast()))
    }
    return images
  }
}
