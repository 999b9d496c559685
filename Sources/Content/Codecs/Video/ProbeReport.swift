/// What ffprobe prints, with its names in camel case.
struct ProbeReport: Decodable {
  struct Stream: Decodable {
    let index: Int
    let codecType, codecName, pixFmt, timeBase, sampleAspectRatio, avgFrameRate: String?
    let colorRange, colorSpace, colorTransfer, colorPrimaries: String?
    let width, height: Int?
    let disposition: [String: Int]?
    let tags: [String: String]?
    let sideDataList: [SideData]?
  }

  struct SideData: Decodable {
    let displaymatrix: String?
  }

  struct Packet: Decodable {
    let streamIndex: Int
    let pts, duration: Int?
    /// `K` marks a key frame, and `D` one that an edit list hides.
    let flags: String
  }

  let streams: [Stream]
  let packets: [Packet]?
}

extension String {
  /// The value of a fraction such as `1/600` or `4:3`. Nil unless it is above 0.
  var positiveRatio: Double? {
    let terms = split { $0 == "/" || $0 == ":" }.compactMap { Double($0) }
    return terms.count == 2 && terms[0] > 0 && terms[1] > 0 ? terms[0] / terms[1] : nil
  }
}
