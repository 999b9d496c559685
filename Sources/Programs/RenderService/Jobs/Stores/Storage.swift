import FileAccess
import FoundationEssentials
import Glibc
import ViewRaster

/// The store, the files and the scratch folder that some settings name.
struct Storage: Sendable {
  let store: any JobStore
  let files: any JobFiles
  let scratch: ScratchFolder
  /// Keeps the default folder to this server.
  private var lock: Descriptor?

  init(_ settings: Settings) throws(RenderError) {
    let (queue, named) = (settings.jobs.queue, settings.jobs.files)
    let redis =
      queue?.firstRange(of: "://") == nil ? nil : RedisStore(redis: try Redis(url: queue ?? ""))
    guard (redis == nil) == (named == nil) else {
      throw RenderError(.option, "job-files and a job-queue in Redis need each other")
    }
    let folder: String
    if let queue, redis == nil {
      folder = try Self.made(queue)
    } else {
      (folder, lock) = try Self.stateFolder(port: settings.port)
    }
    scratch = ScratchFolder(path: try Self.made(folder + "/scratch"))
    scratch.removeLeftovers()
    store = if let redis { redis } else { try SQLiteStore(path: folder + "/jobs.sqlite") }
    if let named, named.hasPrefix("s3://") {
      files = try S3Files(url: named, scratch: scratch)
    } else {
      files = FolderFiles(folder: try Self.made(named ?? folder + "/files"))
    }
    if redis?.isDurable == false {
      Console.say(
        "warning: Redis keeps no log, so its restart loses jobs; set appendonly yes and appendfsync always"
      )
    }
  }

  func removeFiles(of job: Job) throws(RenderError) {
    for name in job.fileNames { try files.remove(name) }
  }

  /// Removes the jobs that ended before a time, and gives their number.
  func removeJobs(endedBefore time: Double) throws(RenderError) -> Int {
    let ids = try store.ids(endedBefore: time)
    for id in ids {
      if let job = try store.job(id) { try removeFiles(of: job) }
      try store.remove(id)
    }
    return ids.count
  }

  /// Removes the inputs whose records were never written, since their replica died in between.
  func removeOrphans() throws(RenderError) {
    guard let folder = (files as? FolderFiles)?.folder else { return }
    for name in Folder.names(in: folder) where name.hasSuffix(".input") && name.utf8.count == 38 {
      var status = stat()
      let isOld =
        stat(folder + "/" + name, &status) == 0 && Double(status.st_ctim.tv_sec) < Job.now - 3600
      if isOld, try store.job(name.withoutExtension) == nil { try files.remove(name) }
    }
  }

  /// Servers on one machine may have other assets and grants, so none takes another's jobs unasked.
  private static func stateFolder(port: Int) throws(RenderError) -> (String, Descriptor) {
    let home = FileManager.default.homeDirectoryForCurrentUser.path
    let state =
      environment("STATE_DIRECTORY")
      ?? (environment("XDG_STATE_HOME") ?? (environment("HOME") ?? home) + "/.local/state")
      + "/viewraster"
    for number in 1...1000 {
      let folder = try made("\(state)/jobs-\(port)" + (number > 1 ? "-\(number)" : ""))
      let lock = try Descriptor(open(folder, O_RDONLY | O_CLOEXEC))
      if flock(lock.number, LOCK_EX | LOCK_NB) == 0 { return (folder, lock) }
    }
    throw RenderError(.system, "the folders in \(state) cannot be locked")
  }

  /// Jobs hold users' videos, so only the server's own user may look in.
  private static func made(_ folder: String) throws(RenderError) -> String {
    for path in (folder + "/.").enclosingFolders.reversed() { mkdir(path, 0o700) }
    guard access(folder + "/.", W_OK) == 0 else {
      throw RenderError(
        .system, "the folder for jobs cannot be made or written; give another as --job-queue")
    }
    return folder
  }
}
