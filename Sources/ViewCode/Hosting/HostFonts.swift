import FileAccess
import Foundation
import Typesetting
import ViewRaster
import WorkerThreads

/// The app's fonts, and the measuring of text in them.
package final class HostFonts {
  private var files: [(families: [String], data: Data)] = []
  private var typesetters: [Double: Typesetter] = [:]
  private var known: [Font: FontMetrics] = [:]

  private static let shared = Locked(HostFonts())

  package static func add(inFolder folder: String) throws(RenderError) {
    guard !(try FontLibrary.paths(in: folder).isEmpty) else { return }
    let added = try FontLibrary.files(in: folder)
    let files = try added.map { file throws(RenderError) in
      (try FontLibrary.standard.adding([file]).families, Data(file.bytes.buffer))
    }
    Host.settings.renderer.fonts = try Host.settings.renderer.fonts.adding(added)
    shared.withLock { ($0.files, $0.typesetters, $0.known) = ($0.files + files, [:], [:]) }
  }

  package static var families: [String] {
    shared.withLock { $0.files.flatMap(\.families).distinct }
  }

  package static func files(ofFamily family: String) -> [Data] {
    shared.withLock { $0.files.filter { $0.families.contains(family) }.map(\.data) }
  }

  package static func metrics(of font: Font) -> FontMetrics? {
    if let known = shared.withLock({ $0.known[font] }) { return known }
    let metrics = typesetting { try $0.metrics(of: font, budget: $1) }
    shared.withLock {
      $0.known = ($0.known.count > 1000 ? [:] : $0.known).merging(metrics.map { [font: $0] } ?? [:])
      { $1 }
    }
    return metrics
  }

  /// The room that text takes, wrapped at a width if there is one.
  package static func measure(_ text: Text, width: Double?) -> TextMetrics {
    typesetting { try $0.measure(text, width: width, budget: $1) }
      ?? TextMetrics(size: .zero, firstBaseline: 0, lastBaseline: 0)
  }

  package static func lineCount(of text: Text, width: Double?) -> Int {
    let room = Size(width: width ?? 1e6, height: 1e6)
    return typesetting { try $0.lines(of: text, in: room, budget: $1).lines.count } ?? 0
  }

  private static func typesetting<Value>(_ work: (Typesetter, Budget) throws -> Value) -> Value? {
    let (scale, library) = (Host.scale, Host.settings.renderer.fonts)
    return Host.attempt { budget in
      try shared.withLock { fonts in
        let typesetter =
          try fonts.typesetters[scale]
          ?? Typesetter(fonts: [], library: library, grid: PixelGrid(scale: scale), budget: budget)
        fonts.typesetters[scale] = typesetter
        return try work(typesetter, budget)
      }
    }
  }
}
