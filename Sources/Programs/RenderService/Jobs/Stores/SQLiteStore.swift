import CSQLite
import ViewRaster
import WorkerThreads

/// Jobs in one file, which the replicas of one machine may share.
final class SQLiteStore: JobStore, @unchecked Sendable {
  private var database: OpaquePointer?
  private let lock = Lock()

  /// `claimed` is when a claim lapses, and null once the job is settled. The triggers keep the sum of
  /// the bytes, which every new job asks for.
  private static let schema = """
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS jobs (
      id TEXT PRIMARY KEY, key TEXT UNIQUE, record TEXT, revision INTEGER, status TEXT, accepted REAL,
      ended REAL, bytes INTEGER, claimed REAL);
    CREATE INDEX IF NOT EXISTS queue ON jobs (accepted, claimed, status) WHERE claimed IS NOT NULL;
    CREATE INDEX IF NOT EXISTS expiry ON jobs (ended) WHERE claimed IS NULL;
    CREATE TABLE IF NOT EXISTS total AS SELECT 0 AS bytes;
    CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON jobs BEGIN UPDATE total SET bytes = bytes + new.bytes; END;
    CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON jobs BEGIN UPDATE total SET bytes = bytes - old.bytes; END;
    CREATE TRIGGER IF NOT EXISTS changed AFTER UPDATE OF bytes ON jobs
      BEGIN UPDATE total SET bytes = bytes + new.bytes - old.bytes; END;
    """

  init(path: String) throws(RenderError) {
    sqlite3_open(path, &database)
    sqlite3_busy_timeout(database, 5000)
    guard sqlite3_exec(database, Self.schema, nil, nil, nil) == SQLITE_OK else { throw failure }
  }

  deinit { sqlite3_close(database) }

  func add(_ job: Job, key: String?) throws(RenderError) -> Job {
    // The update changes nothing, but gives the earlier row.
    let rows = try run(
      "INSERT INTO jobs VALUES (?, ?, ?, 0, 'queued', ?, NULL, ?, 0) ON CONFLICT (key) DO UPDATE SET key = key RETURNING record",
      job.id, key, job.record, String(job.accepted), String(job.storedBytes))
    return try Job(record: rows.first?[0] ?? "")
  }

  func job(_ id: String) throws(RenderError) -> Job? {
    try run("SELECT record FROM jobs WHERE id = ?", id).first.map { row throws(RenderError) in
      try Job(record: row[0])
    }
  }

  func replace(with job: Job) throws(RenderError) -> Bool {
    try !run(
      "UPDATE jobs SET record = ?, revision = revision + 1, status = ?, ended = ?, bytes = ? WHERE id = ? AND revision = ? RETURNING id",
      job.record, job.status.rawValue, job.ended.map { String($0) }, String(job.storedBytes),
      job.id,
      String(job.revision - 1)
    ).isEmpty
  }

  func remove(_ id: String) throws(RenderError) { try run("DELETE FROM jobs WHERE id = ?", id) }

  func claim() throws(RenderError) -> Claim? {
    let first =
      "SELECT id FROM jobs WHERE claimed IS NOT NULL AND claimed < ? ORDER BY accepted LIMIT 1"
    return try run(
      "UPDATE jobs SET claimed = ? WHERE id = (\(first)) RETURNING id", lapse, String(Job.now)
    )
    .first.map { Claim(id: $0[0], entry: $0[0]) }
  }

  func renew(_ claim: Claim) throws(RenderError) {
    try run("UPDATE jobs SET claimed = ? WHERE id = ? AND claimed IS NOT NULL", lapse, claim.id)
  }

  func settle(_ claim: Claim) throws(RenderError) {
    try run("UPDATE jobs SET claimed = NULL WHERE id = ?", claim.id)
  }

  func ids(endedBefore time: Double) throws(RenderError) -> [String] {
    try run("SELECT id FROM jobs WHERE claimed IS NULL AND ended < ? LIMIT 100", String(time)).map {
      $0[0]
    }
  }

  func figures() throws(RenderError) -> JobFigures {
    let waiting = "FROM jobs WHERE claimed IS NOT NULL AND status = 'queued'"
    let row = try run("SELECT count(*), min(accepted), (SELECT bytes FROM total) \(waiting)")[0]
    return JobFigures(waiting: Int(row[0]) ?? 0, oldest: Double(row[1]), bytes: Int(row[2]) ?? 0)
  }

  private var lapse: String { String(Job.now + Claim.seconds) }

  private var failure: RenderError {
    RenderError(.system, "SQLite says " + String(cString: sqlite3_errmsg(database)))
  }

  /// Each column's type turns its text into a number.
  @discardableResult
  private func run(_ query: String, _ values: String?...) throws(RenderError) -> [[String]] {
    try lock.withLock { () throws(RenderError) in
      var statement: OpaquePointer?
      defer { sqlite3_finalize(statement) }
      guard sqlite3_prepare_v2(database, query, -1, &statement, nil) == SQLITE_OK else {
        throw failure
      }
      let copying = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
      for (place, value) in zip(Int32(1)..., values) {
        sqlite3_bind_text(statement, place, value, -1, copying)
      }
      var rows: [[String]] = []
      while true {
        let step = sqlite3_step(statement)
        if step == SQLITE_DONE { return rows }
        guard step == SQLITE_ROW else { throw failure }
        rows.append(
          (0..<sqlite3_column_count(statement)).map {
            sqlite3_column_text(statement, $0).map { String(cString: $0) } ?? ""
          })
      }
    }
  }
}
