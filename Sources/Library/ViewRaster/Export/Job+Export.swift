extension Job {
  /// Draws the scene and encodes it.
  func export() throws -> Export {
    let format = options.format ?? .png
    let bitmap = try draw().bitmap
    let settings = EncodingSettings(
      quality: options.quality ?? ExportOptions.defaultQuality, maxBytes: options.maxBytes,
      workers: workers)
    let file = try timed(.encode) {
      try format.encoder.encode(Frames(still: bitmap), settings: settings)
    }
    let objections = options.preset?.objections(
      format: format, width: bitmap.bounds.width, height: bitmap.bounds.height,
      byteCount: file.bytes.count)
    warnings += ((objections ?? []) + file.warnings).map { Diagnostic($0) }
    return Export(
      bytes: file.bytes, format: format, width: bitmap.bounds.width, height: bitmap.bounds.height,
      warnings: try checkedWarnings(), topics: Set(warnings.compactMap(\.topic)),
      durations: durations)
  }
}
