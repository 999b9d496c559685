import Glibc
import Testing
import ViewRaster
import WorkerThreads

struct WorkersTests {
  /// Counts the threads that are inside `work` at once.
  private struct Gauge: Sendable {
    let counts = Locked((now: 0, most: 0))

    func work() {
      counts.withLock { $0 = ($0.now + 1, max($0.most, $0.now + 1)) }
      usleep(2000)
      counts.withLock { $0.now -= 1 }
    }
  }

  @Test func nestedLoopsShareTheirThreads() throws {
    let (workers, gauge) = (Workers(count: 3), Gauge())
    let sums = try workers.map(Array(0..<5)) { row in
      try workers.map(Array(0..<10)) { column in
        gauge.work()
        return row * column
      }.reduce(0, +)
    }
    #expect(sums == [0, 45, 90, 135, 180])
    #expect(gauge.counts.withLock { $0.most } == 3)
  }

  @Test func anInnerLoopTakesTheThreadsThatTheOuterOneLeaves() throws {
    let (workers, gauge) = (Workers(count: 4), Gauge())
    try workers.map([0, 0, 200]) { count in try workers.map(Array(0..<count)) { _ in gauge.work() }
    }
    #expect(gauge.counts.withLock { $0.most } == 4)
  }

  @Test func loopsReuseThreads() throws {
    let threads = Locked(Set<String>())
    for _ in 0..<200 {
      try Workers(count: 2).map([0, 1]) { _ in
        usleep(200)
        threads.withLock { _ = $0.insert("/proc/thread-self".realPath ?? "") }
      }
    }
    // Other tests take turns with the pool's threads.
    #expect((2..<100).contains(threads.withLock { $0.count }))
  }

  @Test func aPipelineKeepsItsOrderAndReportsItsFirstFailure() throws {
    var made: [Int] = []
    expectError(.scene, containing: "item 40") {
      try Workers(count: 4).pipeline(count: 100) {
        $0
      } transform: { item in
        usleep(UInt32(item * 7919 % 500))
        if item >= 40 { throw RenderError(.scene, "item \(item)") }
        return item
      } consume: {
        made.append($0)
      }
    }
    #expect(made == Array(0..<40))
  }
}
