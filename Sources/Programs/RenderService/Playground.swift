/// The playground's files, which are compiled in.
enum Playground {
  static var pages: [String: Reply] {
    let scripts = [
      "main": PackageResources.main_js, "api": PackageResources.api_js,
      "scene": PackageResources.scene_js, "controls": PackageResources.controls_js,
      "properties": PackageResources.properties_js, "stage": PackageResources.stage_js,
      "tree": PackageResources.tree_js, "spans": PackageResources.spans_js,
      "clock": PackageResources.clock_js,
      "storage": PackageResources.storage_js, "sharing": PackageResources.sharing_js,
    ]
    var index = Reply(PackageResources.index_html, type: "text/html; charset=utf-8")
    index.headers["Content-Security-Policy"] =
      "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' blob:; frame-ancestors 'none'"
    var pages = [
      "/": index,
      "/playground/style.css": Reply(PackageResources.style_css, type: "text/css; charset=utf-8"),
      "/playground/examples.json": Reply(PackageResources.examples_json, type: "application/json"),
    ]
    for (name, bytes) in scripts {
      pages["/playground/\(name).js"] = Reply(bytes, type: "text/javascript; charset=utf-8")
    }
    return pages
  }
}
