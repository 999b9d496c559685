import FileAccess
import Glibc
import ViewRaster
import WorkerThreads

/// What this process may use of the machine, under the limits of its control groups.
package struct Machine: Sendable {
  /// The cores, or the quota of processor time rounded up to whole ones.
  package let cores: Int
  /// `memory` is in bytes.
  package let memory: Int

  /// `membership` lists the process's groups, and `mount` is where their files are.
  package init(membership: String = "/proc/self/cgroup", mount: String = "/sys/fs/cgroup") {
    let groups = Self.text(of: membership).split(separator: "\n").map {
      $0.split(separator: ":", maxSplits: 2, omittingEmptySubsequences: false)
    }
    // A limit on a group holds for all groups below it. Version 2 names no controller.
    func folders(of controller: String) -> [String] {
      groups.filter { $0.count == 3 }.flatMap { fields -> [String] in
        let isOwn = fields[1].split(separator: ",").contains(controller[...])
        guard isOwn || fields[1].isEmpty else { return [] }
        let root = isOwn ? "\(mount)/\(controller)" : mount
        return "\(fields[2])/file".enclosingFolders.map { root + $0 }
      }
    }
    let quotas = folders(of: "cpu").compactMap { folder -> Int? in
      let both = Self.numbers(in: folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
      return both.count == 2 ? (both[0] - 1) / both[1] + 1 : nil
    }
    let limits = folders(of: "memory").flatMap {
      Self.numbers(in: $0, "memory.max", "memory.limit_in_bytes")
    }
    cores = quotas.reduce(Workers.available, min)
    memory = limits.reduce(sysconf(Int32(_SC_PHYS_PAGES)) * sysconf(Int32(_SC_PAGESIZE)), min)
  }

  /// "max" and −1, which mean no limit, are left out.
  private static func numbers(in folder: String, _ names: String...) -> [Int] {
    let words = names.flatMap { text(of: folder + "/" + $0).split(whereSeparator: \.isWhitespace) }
    return words.compactMap { Int($0) }.filter { $0 > 0 }
  }

  private static func text(of path: String) -> String {
    guard let bytes = try? OpenFile(path).read(limit: 1 << 16) else { return "" }
    return withExtendedLifetime(bytes) { String(decoding: bytes.buffer, as: UTF8.self) }
  }
}
