import ViewRaster

/// Jobs in Redis: a hash for each, and a stream that one consumer group works through. A claim is an
/// entry that is pending, and another replica takes it once it has been idle.
///
/// Each method is one script, so that it happens whole or not at all.
struct RedisStore: JobStore {
  let redis: Redis

  private static let names = """
    local stream, waiting, ended = 'render:jobs', 'render:waiting', 'render:ended'
    local job = 'render:job:' .. (ARGV[1] or '')

    """

  /// Whether accepted jobs outlast a restart of Redis. Nil if it does not say.
  var isDurable: Bool? {
    (try? redis.run(["INFO", "persistence"]))?.first.map {
      $0.firstRange(of: "aof_enabled:1") != nil
    }
  }

  func add(_ job: Job, key: String?) throws(RenderError) -> Job {
    let script = """
      local key = ARGV[4] ~= '' and 'render:key:' .. ARGV[4]
      local first = key and redis.call('GET', key)
      if first then return redis.call('HGET', 'render:job:' .. first, 'record') end
      redis.call('XADD', stream, '*', 'id', ARGV[1])
      redis.call('HSET', job, 'record', ARGV[2], 'revision', 0, 'key', ARGV[4])
      redis.call('ZADD', waiting, ARGV[3], ARGV[1])
      if key then redis.call('SET', key, ARGV[1]) end
      return ARGV[2]
      """
    return try Job(
      record: run(script, job.id, job.record, String(job.accepted), key ?? "").first ?? "")
  }

  func job(_ id: String) throws(RenderError) -> Job? {
    try redis.run(["HGET", "render:job:" + id, "record"]).first.map { record throws(RenderError) in
      try Job(record: record)
    }
  }

  func replace(with job: Job) throws(RenderError) -> Bool {
    let script = """
      if tonumber(redis.call('HGET', job, 'revision')) ~= ARGV[3] - 1 then return 0 end
      redis.call('HSET', job, 'record', ARGV[2], 'revision', ARGV[3], 'ended', ARGV[6])
      if ARGV[4] == 'queued' then redis.call('ZADD', waiting, ARGV[5], ARGV[1]) else redis.call('ZREM', waiting, ARGV[1]) end
      return 1
      """
    return try run(
      script, job.id, job.record, String(job.revision), job.status.rawValue, String(job.accepted),
      String(job.ended ?? 0)) == ["1"]
  }

  func remove(_ id: String) throws(RenderError) {
    let script = """
      redis.call('DEL', job, 'render:key:' .. (redis.call('HGET', job, 'key') or ''))
      redis.call('ZREM', ended, ARGV[1])
      """
    try run(script, id)
  }

  /// The record says who has a job, so all replicas are one consumer, and none has to be cleaned up.
  func claim() throws(RenderError) -> Claim? {
    let script = """
      redis.pcall('XGROUP', 'CREATE', stream, 'render', 0, 'MKSTREAM')
      local lapsed = redis.call('XPENDING', stream, 'render', 'IDLE', ARGV[1], '-', '+', 1)[1]
      if lapsed then return redis.call('XCLAIM', stream, 'render', 'replica', 0, lapsed[1]) end
      local new = redis.call('XREADGROUP', 'GROUP', 'render', 'replica', 'COUNT', 1, 'STREAMS', stream, '>')
      return new and new[1][2]
      """
    let words = try run(script, String(Int(1000 * Claim.seconds)))
    return words.count == 3 ? Claim(id: words[2], entry: words[0]) : nil
  }

  func renew(_ claim: Claim) throws(RenderError) {
    try redis.run(["XCLAIM", "render:jobs", "render", "replica", "0", claim.entry, "JUSTID"])
  }

  func settle(_ claim: Claim) throws(RenderError) {
    let script = """
      redis.call('XACK', stream, 'render', ARGV[2])
      redis.call('XDEL', stream, ARGV[2])
      redis.call('ZADD', ended, redis.call('HGET', job, 'ended') or 0, ARGV[1])
      """
    try run(script, claim.id, claim.entry)
  }

  func ids(endedBefore time: Double) throws(RenderError) -> [String] {
    try redis.run(["ZRANGEBYSCORE", "render:ended", "-inf", String(time), "LIMIT", "0", "100"])
  }

  func figures() throws(RenderError) -> JobFigures {
    let words = try run(
      "return {redis.call('ZCARD', waiting), redis.call('ZRANGE', waiting, 0, 0, 'WITHSCORES')}")
    return JobFigures(
      waiting: words.first.flatMap { Int($0) } ?? 0,
      oldest: words.dropFirst(2).first.flatMap { Double($0) })
  }

  @discardableResult
  private func run(_ script: String, _ arguments: String...) throws(RenderError) -> [String] {
    try redis.run(["EVAL", Self.names + script, "0"] + arguments)
  }
}
