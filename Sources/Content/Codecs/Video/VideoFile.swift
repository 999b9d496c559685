import Pixels
import ViewTree

/// The pictures of a media file.
package struct VideoFile: Sendable {
  package let media: MediaFile
  /// When its frames show. The first is held from the start, and the last while the sound goes on.
  package let playback: Playback
  let stream: MediaStream
  let samples: VideoSamples
  /// The frame as it is stored, before any turn, and the part of it that is the picture.
  let stored, aperture: PixelRect

  /// Tells by the first bytes of a file. A HEIC photo is no video.
  package static func recognizes(_ head: some RandomAccessCollection<UInt8>) -> Bool {
    func text(at offset: Int) -> String {
      String(decoding: head.dropFirst(offset).prefix(4), as: UTF8.self)
    }
    /// A transport stream has a mark at the start of each packet. A camcorder's packets are longer.
    func hasMarks(from first: Int, every step: Int) -> Bool {
      (0..<3).allSatisfy { head.dropFirst(first + $0 * step).first == 0x47 }
    }
    let isPhoto = ["hei", "hev", "mif", "msf", "avif", "avis"].contains(
      where: text(at: 8).hasPrefix)
    let isStream =
      (hasMarks(from: 0, every: 188) && text(at: 0) != "GIF8")
      || (hasMarks(from: 4, every: 192) && text(at: 0) != "RIFF")
    return head.starts(with: [0x1A, 0x45, 0xDF, 0xA3]) || text(at: 8) == "AVI " || isStream
      || ["moov", "mdat", "wide", "free", "skip", isPhoto ? "moov" : "ftyp"].contains(text(at: 4))
  }

  /// Refuses a video whose frames have more pixels than an image may.
  package init(_ media: MediaFile, pixelLimit: Int) throws(RenderError) {
    guard let stream = media.pictures else {
      let hint = media.sound == nil ? "" : "; a sound belongs under the scene's key \"audio\""
      throw .broken("video", "it has no stream of pictures" + hint)
    }
    (self.media, self.stream) = (media, stream)
    stored = try stream.facts.bounds(pixelLimit: pixelLimit)
    samples = try VideoSamples(stream.facts)
    let boxes = media.isQuickTime ? media.file.pictureDescription(ofTrack: stream.facts.index) : []
    if boxes.hasAlphaLayer, !samples.hasAlpha {
      let remedy = "give it as ProRes 4444 or WebM, or install ffmpeg 8"
      throw RenderError(
        .asset, "it is HEVC with an alpha layer, which this ffmpeg drops; " + remedy)
    }
    aperture = boxes.cleanAperture(in: stored) ?? stream.facts.crop(of: stored) ?? stored
    let origin = media.origin
    let later = stream.stamps.dropFirst().map { stream.time(of: $0) - origin }
    playback = Playback(starts: [0] + later, duration: media.duration)
  }

  /// The aperture, at the origin.
  var bounds: PixelRect { PixelRect(width: aperture.width, height: aperture.height) }

  /// The map from those pixels to the upright picture, which starts at the origin.
  var toUpright: Affine { stream.facts.toUpright(bounds.rect) }

  /// Upright, in square pixels.
  package var size: Size { toUpright.apply(to: bounds.rect).size }

  /// Whether its pictures have no alpha.
  package var isOpaque: Bool { !samples.hasAlpha }

  /// What to decode in order to draw it at a scale. That is always all of it.
  package func window(atScale scale: Double) -> ImageWindow {
    ImageWindow(area: bounds, halvings: min(Texture.halvings(forScale: scale), 2))
  }

  /// A decoder, which starts when it is first used.
  package func makePlayer() -> any Player { VideoPlayer(self) }

  /// The time of the stream from which a frame can be decoded. Nil if that is its start.
  func keyStamp(for frame: Int) -> Int? {
    let count = stream.keyStamps.partitionPoint { $0 <= stream.stamps[frame] }
    let index = count - (media.seeksExactly ? 1 : 2)
    return index > 0 ? stream.keyStamps[index] : nil
  }

  /// The first frame that shows from there on.
  func keyFrame(for frame: Int) -> Int {
    keyStamp(for: frame).map { key in stream.stamps.partitionPoint { $0 < key } } ?? 0
  }
}

extension ProbeReport.Stream {
  /// Whether this ffmpeg would apply the container's crop by itself.
  var isCroppedByDefault: Bool { sideDataList?.contains { $0.cropTop != nil } == true }

  fileprivate func crop(of stored: PixelRect) -> PixelRect? {
    guard let data = sideDataList?.first(where: { $0.cropTop != nil }) else { return nil }
    let edges = [data.cropLeft, data.cropTop, data.cropRight, data.cropBottom].map {
      Double($0 ?? 0)
    }
    let box = Rect(
      minX: edges[0], minY: edges[1], maxX: stored.rect.width - edges[2],
      maxY: stored.rect.height - edges[3])
    return box.isEmpty ? nil : PixelRect(covering: box).intersection(stored)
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
