import CText
import ViewTree
import WorkerThreads

private nonisolated(unsafe) let table: UnsafePointer<TextLibraries>? = text_libraries_load()

/// The C functions. Whatever starts to use them calls `requireTextLibraries` first.
var c: TextLibraries { unsafeAddress { table! } }

/// Held during each call in which Pango may read a font through Cairo. Cairo keeps ten font files
/// open for the whole process, and may close one while another thread starts to read it.
let cairoFonts = Lock()

func requireTextLibraries() throws(RenderError) {
  guard table != nil else {
    throw RenderError(.system, "text needs Pango 1.50 or later; install libpangocairo-1.0-0")
  }
}

/// The libraries and fonts that decide how text looks, with their versions.
package var textLibraryVersions: [(name: String, version: String)] {
  guard table != nil else { return [("Pango", "not installed")] }
  let fontconfig = c.FcGetVersion()
  let libraries = [
    ("Pango", c.pango_version_string().map { String(cString: $0) } ?? ""),
    ("HarfBuzz", c.hb_version_string().map { String(cString: $0) } ?? ""),
    ("Fontconfig", "\(fontconfig / 10000).\(fontconfig / 100 % 100).\(fontconfig % 100)"),
  ]
  return libraries
    + ["Inter", "Noto Sans", "Noto Sans CJK JP", "Noto Color Emoji"].map { family in
      (family, FontCatalog.standard.faces(of: family).first?.version ?? "not installed")
    }
}
