import CSandbox
import Glibc
import ViewRaster

/// Takes from this process all that rendering does not need.
enum Sandbox {
  /// Codecs and dictionaries are loaded when a scene first needs them.
  private static let systemPaths = [
    "/lib", "/lib64", "/usr/lib", "/usr/local/lib", "/etc/ld.so.cache", "/usr/share/libthai",
    "/sys/devices/system/cpu",
  ]

  /// Gives a warning for each thing that the kernel would not take away.
  static func enter(memoryBytes: Int, folders: [String]) -> [String] {
    var warnings: [String] = []
    if !sandbox_limit(memoryBytes) { warnings.append("a worker's memory cannot be limited") }
    let libraries = getenv("LD_LIBRARY_PATH").map { String(cString: $0) } ?? ""
    let libraryFolders = libraries.split(separator: ":").map(String.init)
    if !keepOnly(systemPaths + libraryFolders + folders + Renderer.loadFontFiles()) {
      warnings.append("the kernel has no Landlock, so workers can read all that the server can")
    }
    if !sandbox_filter_calls() {
      warnings.append("the kernel has no seccomp filters, so workers keep the network")
    }
    return warnings
  }

  private static func keepOnly(_ paths: [String]) -> Bool {
    let rules = sandbox_new_rules()
    guard rules >= 0 else { return false }
    for path in paths { sandbox_allow_reading(rules, path) }
    return sandbox_enforce(rules)
  }
}
