import Options

extension Limits {
  package static var table: OptionTable<Limits> {
    let bytes = ValueForm.whole("N", 0...1 << 50)
    let side = ValueForm.whole("PX", 1...Limits.longestSide)
    return OptionTable([
      Option("max-scene-bytes", bytes, "The largest scene (64 MB)") { $0.sceneBytes = $1 },
      Option("max-views", .whole("N"), "Views in a scene (200,000)") { $0.views = $1 },
      Option("max-depth", .whole("N", 1...1000), "Depth of a scene (200)") { $0.depth = $1 },
      Option("max-output-side", side, "The longer side of an output (32,767)") {
        $0.outputSide = $1
      },
      Option("max-output-pixels", .whole("N"), "Pixels in an output (120 million)") {
        $0.outputPixels = $1
      },
      Option(
        "max-image-pixels", .whole("N"), "Pixels in a source image (120 million; a photo, 210)"
      ) { $0.imagePixels = $1 },
      Option("max-offscreen-bytes", bytes, "Working memory of one render (2 GiB)") {
        $0.offscreenBytes = $1
      },
      Option("max-url-bytes", bytes, "All that one render fetches (64 MB)") { $0.urlBytes = $1 },
      Option("max-frames", .whole("N"), "Frames of an export or an animated image (36,000)") {
        $0.frames = $1
      },
      Option("max-duration", .positive("SECONDS"), "The length of an animated export (600)") {
        $0.seconds = $1
      },
      Option("max-work", bytes, "Steps of each kind of work, for a small scene (1 billion)") {
        $0.work = $1
      },
    ])
  }
}
