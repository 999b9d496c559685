import FoundationEssentials
import Pixels
import ViewTree

/// What a video file says about itself.
struct VideoSurvey: Sendable {
  let pictureStream: Int
  let soundStream: Int?
  /// The size as it is stored, before any turn.
  let bounds: PixelRect
  /// The map from the stored pixels to the upright picture, which starts at the origin.
  let toUpright: Affine
  let samples: VideoSamples
  /// Each frame's time in the stream's ticks, in the order in which they show.
  let stamps: [Int]
  let secondsPerTick: Double
  let playback: Playback
  private let keyStamps: [Int]

  /// What ffprobe is asked for.
  static let arguments = [
    "-of", "json=compact=1", "-show_entries",
    "stream=index,codec_type,codec_name,pix_fmt,time_base,sample_aspect_ratio,avg_frame_rate,"
      + "width,height,color_range,color_space,color_transfer,color_primaries"
      + ":stream_disposition=attached_pic:stream_tags=alpha_mode:stream_side_data=displaymatrix"
      + ":packet=stream_index,pts,duration,flags",
  ]

  init(report json: [UInt8], pixelLimit: Int) throws(RenderError) {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    guard let report = try? decoder.decode(ProbeReport.self, from: Data(json)),
      let stream = report.streams.first(where: \.isMovingPicture),
      let tick = stream.timeBase?.positiveRatio
    else { throw .broken("video", "it has no stream of pictures") }
    pictureStream = stream.index
    // An iPhone also stores spatial sound, which ffmpeg has no decoder for.
    soundStream = report.streams.first { $0.codecType == "audio" && $0.isKnown }?.index
    bounds = try stream.bounds(pixelLimit: pixelLimit)
    toUpright = stream.toUpright(bounds.rect)
    samples = try VideoSamples(stream)
    secondsPerTick = tick

    let packets = (report.packets ?? []).filter { $0.streamIndex == stream.index }
    let shown = packets.filter { !$0.flags.contains("D") }
    stamps = shown.compactMap(\.pts).sorted()
    keyStamps = packets.filter { $0.flags.contains("K") }.compactMap(\.pts).sorted()
    guard let first = stamps.first, let last = stamps.last else {
      throw .broken("video", "it has no frame")
    }
    let starts = stamps.map { (Double($0) - Double(first)) * tick }
    let stated = shown.first { $0.pts == last }?.duration.map { Double($0) * tick }
    let usual = 1 / (stream.avgFrameRate?.positiveRatio ?? 30)
    let held = stated.flatMap { $0 > 0 ? $0 : nil } ?? usual
    playback = Playback(starts: starts, duration: starts[starts.count - 1] + held)
  }

  /// The time of the stream from which a frame can be decoded. Nil if that is its start.
  func keyStamp(for frame: Int) -> Int? {
    let count = keyStamps.partitionPoint { $0 <= stamps[frame] }
    return count > 1 ? keyStamps[count - 1] : nil
  }

  /// The first frame that shows from there on.
  func keyFrame(for frame: Int) -> Int {
    keyStamp(for: frame).map { key in stamps.partitionPoint { $0 < key } } ?? 0
  }
}

extension ProbeReport.Stream {
  fileprivate var isMovingPicture: Bool {
    codecType == "video" && disposition?.values.contains(1) != true
  }

  fileprivate var isKnown: Bool {
    codecName.map { !["unknown", "none", "apac"].contains($0) } ?? false
  }

  fileprivate func bounds(pixelLimit: Int) throws(RenderError) -> PixelRect {
    let bounds = PixelRect(width: width ?? 0, height: height ?? 0)
    guard bounds.area <= Double(pixelLimit) else {
      let limit = "the source image limit of \(pixelLimit.grouped) pixels"
      throw RenderError(.limit, "at \(bounds.width) × \(bounds.height) it is past \(limit)")
    }
    guard !bounds.isEmpty else { throw .broken("video", "its pictures have no size") }
    return bounds
  }

  /// The display matrix is taken to the nearest quarter turn or mirror.
  fileprivate func toUpright(_ stored: Rect) -> Affine {
    let text = sideDataList?.compactMap(\.displaymatrix).first ?? ""
    let m = text.split(whereSeparator: \.isWhitespace).compactMap { Double($0) }
    func sign(_ index: Int) -> Double { m.count == 9 && m[index] < 0 ? -1 : 1 }
    let isTurned = m.count == 9 && abs(m[1]) > abs(m[0])
    let turn =
      isTurned ? Affine(a: 0, b: sign(1), c: sign(3), d: 0) : Affine(a: sign(0), d: sign(4))
    let map = Affine(a: sampleAspectRatio?.positiveRatio ?? 1).then(turn)
    return map.translated(by: -map.apply(to: stored).origin)
  }
}
