import CSandbox
import FileAccess
import Glibc
import ViewRaster
import WorkerThreads

/// Takes from this process all that rendering does not need.
enum Sandbox {
  /// Codecs and dictionaries are loaded when a scene first needs them.
  private static let systemPaths = [
    "/lib", "/lib64", "/usr/lib", "/usr/local/lib", "/etc/ld.so.cache", "/usr/share/libthai",
    "/sys/devices/system/cpu",
  ]

  /// Gives a warning for each thing that the kernel would not take away.
  static func enter(memoryBytes: Int, folders: [String]) -> [String] {
    ThreadPool.drain()
    var warnings: [String] = []
    if !sandbox_limit(memoryBytes, 3) { warnings.append("a worker's memory cannot be limited") }
    if !keepOnly(folders + Renderer.loadFontFiles(), runsPrograms: false) {
      warnings.append("the kernel has no Landlock, so workers can read all that the server can")
    }
    if !sandbox_filter_calls(false) {
      warnings.append("the kernel has no seccomp filters, so workers keep the network")
    }
    return warnings
  }

  /// The same for a process that is to become ffmpeg. A worker has warned of what the kernel lacks.
  static func enterAsTool(keepingDescriptors count: Int, memoryBytes: Int, folders: [String]) {
    sandbox_limit(memoryBytes, Int32(clamping: count))
    _ = keepOnly(folders, runsPrograms: true, descriptors: 3..<Int32(clamping: max(3, count)))
    sandbox_filter_calls(true)
  }

  private static func keepOnly(
    _ paths: [String], runsPrograms: Bool, descriptors: Range<Int32> = 0..<0
  ) -> Bool {
    let rules = sandbox_new_rules()
    guard rules >= 0 else { return false }
    let libraries = environment("LD_LIBRARY_PATH") ?? ""
    for path in systemPaths + libraries.split(separator: ":").map(String.init) + paths {
      sandbox_allow_reading(rules, path, runsPrograms)
    }
    for descriptor in descriptors { sandbox_allow_reopening(rules, descriptor) }
    return sandbox_enforce(rules)
  }
}
