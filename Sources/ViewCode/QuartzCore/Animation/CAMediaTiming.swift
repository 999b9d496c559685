/// What layers and animations share: a clock that follows their parent's.
public protocol CAMediaTiming {
  var beginTime: CFTimeInterval { get set }
  var duration: CFTimeInterval { get set }
  var speed: Float { get set }
  var timeOffset: CFTimeInterval { get set }
  var repeatCount: Float { get set }
  var repeatDuration: CFTimeInterval { get set }
  var autoreverses: Bool { get set }
  var fillMode: CAMediaTimingFillMode { get set }
}

extension CAAnimation: CAMediaTiming {}

extension CALayer: CAMediaTiming {
  /// Nil stands for the time of `CACurrentMediaTime`. As in Core Animation, repeats play no part.
  public func convertTime(_ time: CFTimeInterval, from layer: CALayer?) -> CFTimeInterval {
    ownTime(atMediaTime: layer?.mediaTime(atOwnTime: time) ?? time)
  }

  public func convertTime(_ time: CFTimeInterval, to layer: CALayer?) -> CFTimeInterval {
    let media = mediaTime(atOwnTime: time)
    return layer?.ownTime(atMediaTime: media) ?? media
  }

  private func ownTime(atMediaTime time: CFTimeInterval) -> CFTimeInterval {
    ancestry.reversed().reduce(time) { ($0 - $1.beginTime) * Double($1.speed) + $1.timeOffset }
  }

  private func mediaTime(atOwnTime time: CFTimeInterval) -> CFTimeInterval {
    ancestry.reduce(time) {
      $1.beginTime + ($1.speed == 0 ? 0 : ($0 - $1.timeOffset) / Double($1.speed))
    }
  }
}
