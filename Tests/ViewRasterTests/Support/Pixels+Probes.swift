import Codecs
import FileAccess
import Foundation
import GoldenTesting
import Pixels
import ViewRaster
import WorkerThreads

extension Pixels {
  init(_ scene: Scene, _ flags: String = "") throws {
    self.init(try Renderer.trusting.render(scene, options: ExportOptions(flags: flags)))
  }

  init(named name: String, _ flags: String = "") throws { try self.init(Scene(named: name), flags) }

  init(views: String, _ flags: String = "") throws { try self.init(Scene(views: views), flags) }

  init(contentsOfFile path: String) throws {
    try self.init(file: FileBytes(Data(contentsOf: URL(filePath: path))))
  }

  /// Red, green, blue and alpha.
  subscript(x: Int, y: Int) -> [Double] {
    rgba[4 * (y * width + x)..<4 * (y * width + x + 1)].map(Double.init)
  }

  var size: [Int] { [width, height] }

  var all: some Collection<SIMD4<UInt8>> { (0..<width * height).lazy.map { self[$0] } }

  /// In pixels: the sum of alpha.
  var area: Double { all.reduce(0) { $0 + Double($1.w) / 255 } }

  /// The mean position of the pixels, each weighted.
  func centroid(_ weight: (SIMD4<UInt8>) -> Double = { Double($0.w) }) -> [Double] {
    var x = 0.0
    var y = 0.0
    var total = 0.0
    for index in 0..<width * height {
      let mass = weight(self[index])
      x += mass * (Double(index % width) + 0.5)
      y += mass * (Double(index / width) + 0.5)
      total += mass
    }
    return [x / total, y / total]
  }

  /// Left, top, right and bottom of the pixels that pass a test.
  func box(where test: (SIMD4<UInt8>) -> Bool = { $0.w > 0 }) -> [Double] {
    let indices = (0..<width * height).filter { test(self[$0]) }
    let xs = indices.map { Double($0 % width) }
    let ys = indices.map { Double($0 / width) }
    return [xs.min() ?? 0, ys.min() ?? 0, (xs.max() ?? -1) + 1, (ys.max() ?? -1) + 1]
  }

  /// Over premultiplied channels, after averaging blocks of `reduction` × `reduction` of this
  /// picture's pixels.
  func difference(from other: Pixels, reduction: Int = 1) -> (
    mean: Double, max: Double, percentOver16: Double
  ) {
    guard size == other.size.map({ $0 * reduction }) else { return (.infinity, .infinity, 100) }
    var sum = 0.0
    var worst = 0.0
    var over = 0.0
    for index in 0..<other.width * other.height {
      var largest = 0.0
      for channel in 0..<4 {
        var own = 0.0
        for cell in 0..<reduction * reduction {
          own += premultiplied(
            (index / other.width * reduction + cell / reduction) * width + index % other.width
              * reduction + cell
              % reduction, channel)
        }
        let change = abs(own / Double(reduction * reduction) - other.premultiplied(index, channel))
        sum = sum + change
        largest = max(largest, change)
      }
      worst = max(worst, largest)
      over = over + (largest > 16 ? 1 : 0)
    }
    let count = Double(other.width * other.height)
    return (sum / count / 4, worst, 100 * over / count)
  }

  private func premultiplied(_ index: Int, _ channel: Int) -> Double {
    Double(rgba[4 * index + channel]) * (channel == 3 ? 1 : Double(rgba[4 * index + 3]) / 255)
  }
}

/// A PNG of premultiplied pixels, as a data: URI.
func pngURI(width: Int, height: Int, pixel: (Int, Int) -> UInt32) throws -> String {
  let bitmap = try Bitmap(
    width: width, height: height,
    premultiplied: (0..<width * height).map { pixel($0 % width, $0 / width) })
  return dataURI(try PNGEncoder(bitmap, workers: Workers()).fast())
}

let white: [Double] = [255, 255, 255, 255]
let black: [Double] = [0, 0, 0, 255]
let clear: [Double] = [0, 0, 0, 0]
let systemBlue: [Double] = [0, 136, 255, 255]
let systemPink: [Double] = [255, 45, 85, 255]
let systemYellow: [Double] = [255, 204, 0, 255]
