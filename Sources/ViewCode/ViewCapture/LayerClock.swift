import UIKit
import ViewTree

/// A layer's timing, as a scene that starts now has it.
///
/// A time far below the media clock's counts from the start of the scene, as AVFoundation has it
/// for a video.
struct LayerClock {
  private(set) var timing: View.Timing?
  /// The layer's own time at its view's time 0.
  private var origin: Double

  /// The clock above a layer.
  init(above layer: CALayer) {
    origin = layer.superlayer?.convertTime(CACurrentMediaTime(), from: nil) ?? CACurrentMediaTime()
  }

  init(of layer: CALayer, in outer: LayerClock) {
    origin = outer.origin
    let duration = layer.duration > 0 && layer.duration.isFinite ? layer.duration : nil
    let speed = Double(layer.speed)
    guard duration != nil || speed != 1 || layer.beginTime != 0 || layer.timeOffset != 0 else {
      return
    }
    var own = View.Timing(
      beginTime: outer.sceneTime(layer.beginTime), duration: duration, speed: speed,
      timeOffset: layer.timeOffset, fillMode: .init(rawValue: layer.fillMode.rawValue) ?? .removed)
    if let duration {
      let cycle = layer.autoreverses ? 2 * duration : duration
      own.autoreverses = layer.autoreverses
      own.repeatCount =
        layer.repeatDuration > 0 ? layer.repeatDuration / cycle : Double(count: layer.repeatCount)
    }
    let isStated = duration != nil || outer.isOnMediaClock(layer.beginTime)
    if isStated {
      origin = 0
    } else if speed == 0 {
      // A layer is paused by giving it the time that it had.
      own.timeOffset = outer.sceneTime(layer.timeOffset)
    } else {
      origin = (outer.origin - layer.beginTime) * speed
      // One that is resumed has the length of its pause as its begin time.
      if isRunning(layer) { own.beginTime = 0 }
    }
    timing = own
  }

  func sceneTime(_ time: Double) -> Double {
    isOnMediaClock(time) ? (time - origin).rounded(places: 9) : time
  }

  private func isOnMediaClock(_ time: Double) -> Bool { origin > 0 && time > origin / 2 }

  private func isRunning(_ layer: CALayer) -> Bool {
    let starts = (layer.animationKeys() ?? []).compactMap { layer.animation(forKey: $0)?.beginTime }
    return starts.contains(where: isOnMediaClock)
      || (layer.sublayers ?? []).contains(where: isRunning)
  }
}

extension Double {
  /// Apps write "for ever" as the largest float.
  init(count: Float) {
    self = count >= .greatestFiniteMagnitude ? .infinity : Swift.max(0, Double(count))
  }
}
