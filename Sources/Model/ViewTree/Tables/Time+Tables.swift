// No animation may change what decides when things play.

extension View.Timing {
  /// The keys of `timing`.
  static let table = Table(
    blank: Self(),
    [
      Property(
        "beginTime", \Self.beginTime, Form.number.fixed, "The superview's time at its start"),
      Property(
        "duration", \Self.duration, .optional(Form.positive.fixed),
        "The seconds of one run; without it, it has no end"),
      Property("speed", \Self.speed, Form.number.fixed, "A factor on time"),
      Property("timeOffset", \Self.timeOffset, Form.number.fixed, "The view's time at its start"),
      Property("repeatCount", \.repeatCount, .endless, "The number of cycles, or \"infinity\""),
      Property(
        "autoreverses", \.autoreverses, Form.boolean.fixed, "Whether each cycle runs back again"),
      Property("fillMode", \.fillMode, .name, "Which of its ends show outside its span"),
    ],
    rule: { timing in
      guard timing.duration == nil, timing.repeatCount > 0 || timing.autoreverses else {
        return nil
      }
      return .warning("without a duration there is no cycle to repeat or reverse")
    })
}

/// A part of a file that is played, with its sound.
private protocol Excerpt: Sendable {
  var file: String { get set }
  var start: Double { get set }
  var end: Double? { get set }
  var loops: Bool { get set }
  var volume: Double { get set }
  var fadeIn: Double { get set }
  var fadeOut: Double { get set }
}

extension Excerpt {
  fileprivate static func table(blank: Self, of kind: String, adding own: Property<Self>)
    -> Table<Self>
  {
    let seconds = Form<Double>.length.fixed
    let volume = seconds.requiring("a factor from 0 to 10", bounds: ["maximum": 10]) { $0 <= 10 }
    return Table(
      blank: blank,
      [
        Property("file", \Self.file, .asset, "A path relative to the scene file, or a data: URI")
          .required("expected \"file\", with the path of \(kind)"),
        Property("start", \Self.start, seconds, "The second of the file that plays first"),
        Property("end", \Self.end, .optional(seconds), "The second of the file at which it stops"),
        Property(
          "loop", alias: "loops", \Self.loops, Form.boolean.fixed,
          "Whether it plays again from its start"),
        Property(
          "volume", \Self.volume, volume, "A factor on the level of its sound; 1 by default"),
        Property("fadeIn", \Self.fadeIn, seconds, "The seconds in which its sound rises"),
        Property("fadeOut", \Self.fadeOut, seconds, "The seconds in which its sound dies away"),
        own,
      ],
      rule: { excerpt in
        guard let end = excerpt.end, end <= excerpt.start else { return nil }
        let start = "a second of the file after the start, \(excerpt.start.compactDescription)"
        return .error("expected \(start), but found \(end.compactDescription)", at: "end")
      })
  }
}

extension Image.Video: Excerpt {}
extension Scene.Audio: Excerpt {}

extension Form<Image.Video> {
  static var video: Form {
    let muted = Property(
      "muted", alias: "isMuted", \Value.isMuted, Form<Bool>.boolean.fixed,
      "Whether its sound is left out")
    return objectOrFile(Value.table(blank: Value(""), of: "a video", adding: muted)) { Value($0) }
  }
}

extension Form<Scene.Audio> {
  static var audio: Form {
    let begin = Property(
      "beginTime", \Value.beginTime, Form<Double>.number.fixed,
      "The second of the scene at which it begins")
    return objectOrFile(Value.table(blank: Value(""), of: "a sound", adding: begin)) { Value($0) }
  }
}
