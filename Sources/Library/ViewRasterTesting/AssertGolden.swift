import FileAccess
import Foundation
import GoldenTesting
import Testing
@_exported import ViewRaster
import XCTest

/// Fails the running test, under Swift Testing or XCTest, unless a scene looks like its golden
/// image. A scene with `goldenTimes` has one for each, such as `a.t0.5.png` in place of `a.png`.
///
/// The environment variable `VIEWRASTER_RECORD` chooses which goldens are written: `never` (the
/// default), `missing`, `failed` or `all`. If `VIEWRASTER_REPORT` names a folder, a failure leaves
/// its expected, actual and difference images there.
///
/// - Parameters:
///   - scene: The scene to draw.
///   - golden: The path of a PNG file. A relative one starts at the folder of the calling source
///     file.
///   - options: What to show of the scene, such as a device, an appearance or a time.
///   - renderer: What draws it, with its assets, fonts and limits.
///   - tolerance: How many levels each channel of each pixel may differ by.
///   - fileID: Where a failure is reported.
///   - filePath: Where a failure is reported.
///   - line: Where a failure is reported.
///   - column: Where a failure is reported.
public func assertGolden(
  _ scene: Scene, matches golden: String, options: ExportOptions = ExportOptions(),
  renderer: Renderer = Renderer(), tolerance: Int = 0, fileID: String = #fileID,
  filePath: StaticString = #filePath, line: UInt = #line, column: Int = #column
) {
  let path = golden.hasPrefix("/") ? golden : filePath.description.directory + "/" + golden
  let moments: [(time: Double?, suffix: String)] =
    scene.goldenTimes.isEmpty || options.time != nil ? [(nil, "")] : scene.goldenMoments
  let messages = moments.compactMap { time, suffix in
    var options = options
    options.time = time ?? options.time
    return failure(
      of: scene, golden: time == nil ? path : path.withoutExtension + suffix + ".png",
      options: options, renderer: renderer, tolerance: tolerance,
      environment: ProcessInfo.processInfo.environment)
  }
  guard !messages.isEmpty else { return }
  failTest(
    messages.joined(separator: "\n"), fileID: fileID, filePath: filePath, line: line, column: column
  )
}

package func failTest(
  _ message: String, fileID: String, filePath: StaticString, line: UInt, column: Int
) {
  if Test.current == nil {
    XCTFail(message, file: filePath, line: line)
  } else {
    let location = SourceLocation(
      fileID: fileID, filePath: filePath.description, line: Int(line), column: column)
    Issue.record(Comment(rawValue: message), sourceLocation: location)
  }
}

func failure(
  of scene: Scene, golden: String, options: ExportOptions = ExportOptions(),
  renderer: Renderer = Renderer(), tolerance: Int, environment: [String: String]
) -> String? {
  let wanted =
    environment["VIEWRASTER_RECORD"].flatMap { $0.isEmpty ? nil : $0 } ?? RecordMode.never.rawValue
  guard let mode = RecordMode(name: wanted) else {
    return "VIEWRASTER_RECORD: unknown value \(wanted.quoted)"
      + wanted.suggestion(from: RecordMode.names)
  }
  let report = environment["VIEWRASTER_REPORT"]
  var check = GoldenCheck()
  check.record = mode
  check.tolerance = tolerance
  check.keepsImages = report != nil
  check.files.addInputs(options.inputFiles(of: scene, limits: renderer.limits))
  let outcome = check.run(golden: golden, renderer: renderer, options: options) { scene }
  do {
    if outcome.verdict == .recorded {
      try (VersionRecord(nearest: golden) ?? VersionRecord(inFolder: golden.directory)).write()
    }
    guard case .failed(let message, let remedy) = outcome.verdict else { return nil }
    let stem = URL(filePath: golden).deletingPathExtension().lastPathComponent
    for image in outcome.images {
      try Folder.write(image.bytes, to: "\(report ?? ".")/\(stem).\(image.name).png")
    }
    let lines = [
      "\(golden): \(message)", VersionRecord(nearest: golden)?.note, Renderer.fontsNote,
      remedy.map { "to accept, run the test with VIEWRASTER_RECORD=\($0.rawValue)" },
    ]
    return lines.compactMap { $0 }.joined(separator: "\n")
  } catch {
    return "\(error)"
  }
}
