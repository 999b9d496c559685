import FileAccess
import Foundation
import RenderService
import Testing
import WorkerThreads

struct MachineTests {
  private func machine(groups: String, files: [String: String]) throws -> Machine {
    let root = NSTemporaryDirectory() + UUID().uuidString
    defer { try? FileManager.default.removeItem(atPath: root) }
    for (name, text) in files.merging(["groups": groups], uniquingKeysWith: { $1 }) {
      try Folder.write(Array(text.utf8), to: "\(root)/\(name)")
    }
    return Machine(membership: root + "/groups", mount: root)
  }

  @Test func limitsOfAnEnclosingGroupHold() throws {
    let found = try machine(
      groups: "0::/pods/app\n",
      files: [
        "pods/cpu.max": "50000 100000\n", "pods/app/cpu.max": "max 100000\n",
        "pods/memory.max": "max\n", "pods/app/memory.max": "700000000\n",
      ])
    #expect(found.cores == 1 && found.memory == 700_000_000)
  }

  @Test(arguments: [(100_000, 1), (150_000, 2), (-1, Int.max)])
  func firstVersionInsideAContainer(quota: Int, cores: Int) throws {
    let found = try machine(
      groups: "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n0::/\n",
      files: [
        "cpu/cpu.cfs_quota_us": "\(quota)\n", "cpu/cpu.cfs_period_us": "100000\n",
        "memory/memory.limit_in_bytes": "500000000\n",
      ])
    #expect(found.cores == min(cores, Workers.available) && found.memory == 500_000_000)
  }
}
