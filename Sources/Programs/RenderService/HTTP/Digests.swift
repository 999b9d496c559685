import CHTTP
import ViewRaster

extension [UInt8] {
  /// The digest in lowercase hexadecimal.
  var sha256: String {
    var context = sha256_ctx()
    var digest = [UInt8](repeating: 0, count: 32)
    nettle_sha256_init(&context)
    nettle_sha256_update(&context, count, self)
    nettle_sha256_digest(&context, digest.count, &digest)
    return digest.map(\.hex).joined()
  }

  /// HMAC-SHA256, in lowercase hexadecimal.
  func signature(key: [UInt8]) -> String {
    var context = hmac_sha256_ctx()
    var digest = [UInt8](repeating: 0, count: 32)
    nettle_hmac_sha256_set_key(&context, key.count, key)
    nettle_hmac_sha256_update(&context, count, self)
    nettle_hmac_sha256_digest(&context, digest.count, &digest)
    return digest.map(\.hex).joined()
  }
}
