/// The steps from a scene to a file, for timing.
package enum Stage: String, CaseIterable, Codable, Sendable {
  case queue, read, layout, resolve, decode, paint, finish, encode
}
