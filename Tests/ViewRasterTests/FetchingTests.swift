import CFetch
import Testing
import ViewRaster

@testable import Fetching

/// The rules that need no server. Nothing is fetched.
struct FetchingTests {
  init() throws { try #require(fetch_load()) }

  @Test(arguments: [
    ("https://cdn.example/a/b.png", true), ("HTTPS://CDN.example:443/a/b c.png?x=1", true),
    ("https://cdn.example/ab/c.png", false), ("https://cdn.example/a/../b.png", false),
    ("http://cdn.example/a/b.png", false), ("https://cdn.example:8443/a/b.png", false),
    ("https://cdn.example.other.example/a/b.png", false),
  ])
  func aPrefixAdmitsWholeSegmentsOfOneOrigin(url: String, isAdmitted: Bool) throws {
    #expect(try WebAddress(url).lies(under: WebAddress("https://cdn.example/a")) == isAdmitted)
  }

  @Test(arguments: ["https://u@cdn.example/a", "https://cdn.example/a/..%2Fb", "file:///a/b"])
  func disguisedAddressesAreRefused(url: String) { expectError(.asset) { try WebAddress(url) } }

  @Test func freshnessFollowsRFC9111() {
    func seconds(_ headers: [String: String]) -> Double? {
      Freshness(headers).map {
        (ContinuousClock.now.duration(to: $0.end) / .seconds(100)).rounded() * 100
      }
    }
    #expect(seconds(["cache-control": "max-age=600"]) == 600)
    #expect(seconds(["cache-control": "max-age=600, s-maxage=900", "age": "200"]) == 700)
    #expect(seconds(["cache-control": "no-cache, max-age=600", "etag": "\"a\""]) == 0)
    #expect(
      seconds(["cache-control": "max-age=600", "date": "Mon, 01 Jan 2001 00:00:00 GMT"]) == nil)
    #expect(seconds(["cache-control": "max-age=600", "vary": "accept, *"]) == nil)
    #expect(seconds(["cache-control": "private, max-age=600"]) == nil)
    #expect(Freshness(["etag": "\"a\""])?.condition == "If-None-Match: \"a\"")
  }
}
