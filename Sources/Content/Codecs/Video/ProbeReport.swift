/// What ffprobe prints, with its names in camel case.
struct ProbeReport: Decodable {
  struct Stream: Decodable {
    let index: Int
    let codecType, codecName, pixFmt, timeBase, sampleAspectRatio, avgFrameRate: String?
    let colorRange, colorSpace, colorTransfer, colorPrimaries: String?
    let width, height, channels, hasBFrames, startPts: Int?
    let disposition: [String: Int]?
    let tags: [String: String]?
    let sideDataList: [SideData]?
  }

  struct SideData: Decodable {
    let displaymatrix: String?
    /// From version 7.1, ffmpeg knows the crop that a container states.
    let cropTop, cropBottom, cropLeft, cropRight: Int?
  }

  struct Packet: Decodable {
    let streamIndex: Int
    let pts, dts, duration: Int?
    /// `K` marks a key frame, and `D` one that an edit list hides.
    let flags: String
  }

  struct Format: Decodable {
    let formatName: String
  }

  let format: Format
  let streams: [Stream]
  let packets: [Packet]?

  /// What ffprobe is asked for.
  static let arguments = [
    "-of", "json=compact=1", "-show_entries",
    "format=format_name:stream=index,codec_type,codec_name,pix_fmt,time_base,sample_aspect_ratio,"
      + "avg_frame_rate,width,height,channels,has_b_frames,start_pts,"
      + "color_range,color_space,color_transfer,color_primaries"
      + ":stream_disposition=attached_pic,default:stream_tags=alpha_mode"
      + ":stream_side_data=displaymatrix,crop_top,crop_bottom,crop_left,crop_right"
      + ":packet=stream_index,pts,dts,duration,flags",
  ]

  /// The stream of a kind that the file marks as its default, or else the first.
  func stream(where isOfKind: (Stream) -> Bool) -> Stream? {
    let all = streams.filter { isOfKind($0) && $0.timeBase?.positiveRatio != nil }
    return all.first { $0.disposition?["default"] == 1 } ?? all.first
  }
}

extension String {
  /// The value of a fraction such as `1/600` or `4:3`. Nil unless it is above 0.
  var positiveRatio: Double? {
    let terms = split { $0 == "/" || $0 == ":" }.compactMap { Double($0) }
    return terms.count == 2 && terms[0] > 0 && terms[1] > 0 ? terms[0] / terms[1] : nil
  }
}
