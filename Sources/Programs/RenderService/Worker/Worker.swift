import Glibc
import ViewRaster

/// The child process that renders. It takes one order at a time from the server that started it.
package enum Worker {
  /// What the server puts before its own arguments to start one.
  package static let flag = "--worker"

  /// Returns when the server has gone.
  package static func run(_ settings: Settings) throws {
    let channel = Channel(descriptor: STDIN_FILENO)
    let share = settings.workerShare
    let warnings = Sandbox.enter(memoryBytes: share.memoryBytes, assets: settings.assets)
    let handler = try SceneHandler(share, assets: settings.assets)
    try channel.send(Greeting(warnings: warnings))
    while let (order, body) = try? channel.receive(Order.self, atMost: settings.bodyBytes) {
      let reply = handler.reply(to: order, body: body)
      try channel.send(Delivery(reply: reply, cache: handler.cacheUsage), body: reply.body)
    }
  }
}
