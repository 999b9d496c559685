import Budgeting
import FileAccess
import FoundationEssentials
import Subprocesses
import ViewTree

/// A video or a sound whose streams and their times have been read.
///
/// ffmpeg gets it as an open file, and may use only demuxers that we name. So a playlist that poses
/// as a video opens nothing.
package struct MediaFile: Sendable {
  let file: Descriptor
  let launcher: any Launcher
  let pictures, sound: MediaStream?
  private let demuxer: String

  private static let demuxers = "mov,matroska,avi,mpegts,mp3,aac,wav,flac,ogg,aiff,caf"
  /// Codecs pad a sound at both ends, by less than this.
  private static let padding = 0.1

  package init(_ file: Descriptor, launcher: any Launcher, limits: Limits, budget: Budget)
    throws(RenderError)
  {
    (self.file, self.launcher) = (file, launcher)
    guard !file.isCutOff else { throw RenderError(.asset, "the file is cut off") }
    let pixels = String(limits.imagePixels.clamped(to: 40_000_000...1 << 30))
    let arguments = ["-max_pixels", pixels, "-format_whitelist", Self.demuxers] + file.asInput
    let probe = try ToolRun(
      .ffprobe, arguments: arguments + ProbeReport.arguments, files: [file], launcher: launcher)
    guard let json = try probe.readAll(limit: 1000 * limits.frames + 100_000, budget: budget) else {
      throw RenderError(
        .limit, "it is far longer than the limit of \(limits.frames.grouped) frames")
    }
    let failure = try probe.finish(budget: budget)
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    guard failure == nil, let report = try? decoder.decode(ProbeReport.self, from: Data(json))
    else { throw .broken("video or sound", failure ?? "it has no streams") }
    demuxer = String(report.format.formatName.prefix { $0 != "," })
    pictures = MediaStream(report.stream(where: \.isMovingPicture), in: report)
    sound = MediaStream(report.stream(where: \.isKnownSound), in: report)
  }

  /// The streams' time that counts as second 0 of the file.
  var origin: Double {
    guard let first = pictures?.start else { return sound?.start ?? 0 }
    return sound.flatMap { $0.start < first - Self.padding ? $0.start : nil } ?? first
  }

  /// The seconds until both the pictures and the sound have ended.
  var duration: Double {
    guard let last = pictures?.end else { return (sound?.end ?? 0) - origin }
    return (sound.flatMap { $0.end > last + Self.padding ? $0.end : nil } ?? last) - origin
  }

  var isQuickTime: Bool { demuxer == "mov" }

  /// Whether a seek lands on the key frame before its target.
  var seeksExactly: Bool { isQuickTime || demuxer == "matroska" }

  /// The arguments that open it as a tool's first file, near a time of its streams. They keep the
  /// streams' own times.
  func input(from time: Double?) -> [String] {
    let seek = time.map { ["-noaccurate_seek", "-seek_timestamp", "1", "-ss", $0.inMicroseconds] }
    // QuickTime's header says all that a decoder needs. ffmpeg would decode a frame to learn it.
    let probing = isQuickTime ? ["-nofind_stream_info"] : []
    return ["-nostdin", "-copyts"] + probing + (seek ?? []) + ["-f", demuxer] + file.asInput
  }
}

extension Descriptor {
  /// The arguments that open it as a tool's first file.
  fileprivate var asInput: [String] {
    let part = window.map { "subfile,,start,\($0.lowerBound),end,\($0.upperBound),,:" } ?? ""
    return ["-protocol_whitelist", "file,subfile", "-i", part + ToolRun.name(ofFile: 0)]
  }
}

extension ProbeReport.Stream {
  fileprivate var isMovingPicture: Bool {
    codecType == "video" && disposition?.contains { $0.key != "default" && $0.value == 1 } != true
  }

  /// An iPhone also stores spatial sound, which ffmpeg has no decoder for.
  fileprivate var isKnownSound: Bool {
    codecType == "audio" && !["unknown", "none", "apac"].contains(codecName ?? "none")
  }
}

extension Double {
  /// A time as ffmpeg reads it, which has no exponents.
  var inMicroseconds: String { "\(Int((self * 1e6).rounded().clamped(to: -1e18...1e18)))us" }
}
