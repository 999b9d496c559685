import Codecs
import Pixels
import ViewTree
import WorkerThreads

/// The decoders of the files that move, each kept while frames use it.
struct PlayerStore {
  private struct Key: Hashable {
    let source: Verbatim
    let playing: Image.Video?
    let clock: Int?
  }

  private var players = GenerationalCache<Key, Locked<any Player>>()
  private var videos: Set<Key> = []

  /// Every video that plays has a process.
  private static let mostVideos = 8

  mutating func sweep() {
    players.sweep()
    videos = []
  }

  /// Gives nil for a still.
  mutating func player(for key: ImageNeed.Key, of source: any ImageSource, limits: Limits)
    throws(RenderError) -> Locked<any Player>?
  {
    let own = Key(source: key.source.verbatim, playing: key.cue?.player, clock: key.cue?.clock)
    if source is VideoFile, videos.insert(own).inserted, videos.count > Self.mostVideos {
      throw RenderError(.limit, "more videos play at once than the limit of \(Self.mostVideos)")
    }
    if let known = players.use(own) { return known }
    guard let player = try source.makePlayer(limits: limits).map(Locked.init) else { return nil }
    players.keep(player, for: own)
    return player
  }
}
