extension Job {
  /// Draws the scene and encodes it.
  func export() throws -> Export {
    let format = options.format ?? .png
    if let preset = options.preset, !preset.acceptedFormats.contains(format) {
      let accepted = preset.acceptedFormats.map(\.rawValue).joined(separator: " or ")
      let platform = "the platform of the preset \(preset.name.quoted)"
      warnings.append(Diagnostic("\(platform) refuses \(format.rawValue); it takes \(accepted)"))
    }
    let bitmap = try draw()
    let settings = EncodingSettings(
      quality: options.quality ?? ExportOptions.defaultQuality, maxBytes: options.maxBytes,
      workers: workers)
    let file = try timed(.encode) {
      try format.encoder.encode(Frames(still: bitmap), settings: settings)
    }
    warnings += file.warnings.map { Diagnostic($0) }
    return Export(
      bytes: file.bytes, format: format, width: bitmap.bounds.width, height: bitmap.bounds.height,
      warnings: try checkedWarnings(), durations: durations)
  }
}
