import Catalogs
import Codecs
import FileAccess
import Glibc
import ViewRaster

/// The child process that renders. It takes one order at a time from the server that started it.
package enum Worker {
  /// What the server puts before its own arguments to start one.
  package static let flag = "--worker"

  /// Returns when the server has gone.
  package static func run(_ settings: Settings) throws {
    let channel = Channel(descriptor: STDIN_FILENO)
    // The sandbox lets no folder be listed.
    let catalogs = CatalogIndex(
      settings.readableFolders.map { .init($0, .own) }, home: settings.assets ?? "/")
    catalogs.listNow()
    let warnings = Sandbox.enter(
      memoryBytes: settings.workerShare.memoryBytes, folders: settings.readableFolders)
    let handler: SceneHandler
    do {
      handler = try SceneHandler(
        settings, provisions: Provisions(receivedOn: channel), catalogs: catalogs, channel: channel)
    } catch {
      return try channel.send(Greeting(warnings: [], failure: "\(error)"))
    }
    try channel.send(Greeting(warnings: warnings + handler.warnings.prefix(100)))
    func next() throws -> (Order, FileBytes) {
      let (order, bytes) = try channel.receive(Order.self, atMost: settings.bodyBytes)
      return (
        order,
        try order.isJob ? FileBytes(mapping: channel.receiveDescriptors()[0]) : FileBytes(bytes)
      )
    }
    while let (order, body) = try? next() {
      let reply = handler.reply(to: order, body: body)
      let delivery = WorkerMessage.delivery(Delivery(reply: reply, cache: handler.cacheUsage))
      try channel.send(delivery, carrying: reply.file.map(Encoded.file) ?? .bytes(reply.body))
    }
  }
}
