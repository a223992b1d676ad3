import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let draw = Command(
    name: "draw",
    summary: "Draw the graph, as a page to explore or as a picture",
    details: """
      FILE.html is one page that needs no network, to search, zoom and follow paths in. A line \
      with no arrowhead is a mutual pair. Graphviz lays out both pages and pictures.
      """,
    operands: [Operand(name: "WHO", count: .optional, kind: .stored(.names))],
    options: [.picture, .steps, .size, .filter] + Option.choosingLinks + [
      .match, .parameter, .via, .kind("With --via, join this kind"), .colorBy, .sizeBy, .weight,
      .length, .sample, .title, .time, .held, .avatars, .database,
    ],
    examples: [
      "-o graph.html": "Everyone, to explore in a browser",
      "\"Daffy Duck\" --depth 2 -o daffy.png": "Those within two steps of him",
      "--relation parents -o tree.svg": "A family tree",
      "--time book -o graph.html": "The network as it grows, book by book",
      "--color-by species --size-by betweenness -o graph.svg": "Who bridges the species",
    ]
  ) { call, console in
    guard let path = call.text(.picture), case let format = FilePaths.fileExtension(of: path),
      ["html", "svg", "png", "pdf"].contains(format)
    else { throw UsageError(message: "draw needs -o FILE.html, FILE.svg, FILE.png or FILE.pdf") }
    if call.has(.steps), call.operands.isEmpty { throw UsageError(message: "--depth needs WHO") }
    if format != "html", let option = [.avatars, .time, .held].first(where: call.has) {
      throw UsageError(message: "\(option.flag) needs -o FILE.html")
    }
    try call.requireViaForKind()
    let options = try call.drawingOptions(console)
    do {
      try await draw(options, to: path, as: format, call, console)
    } catch {
      throw console.pointing(at: error, in: options.edges.match)
    }
  }

  @MainActor
  private static func draw(
    _ options: DrawingOptions, to path: String, as format: String, _ call: Call, _ console: Console
  ) async throws {
    let graphviz = try Graphviz(searchPath: console.environment("PATH") ?? "")

    let (shown, total, hasKinds) = try await call.analyze(console, ranking: options.sizeBy) {
      store, meter in
      try store.requireApart(path: path)
      let (options, hasKinds) = try await store.read { graph in
        var options = options
        options.center = try call.operands.first.map { try graph.character(resembling: $0) }?.id
        return (options, try graph.kinds().contains { $0 != .character })
      }
      guard format == "html" else {
        let drawing = try await store.drawing(options, progress: meter.show)
        try store.makeFile(atPath: path) {
          try graphviz.render(drawing.dot, as: format, to: $0)
        }
        return (drawing.shown, drawing.total, hasKinds)
      }
      let page = try await store.explorer(options, progress: meter.show)
      if page.shown > 1000 { meter.say("Laying out \(Wording.count(page.shown, "node"))...") }
      let html = try page.html(
        layout: graphviz.layout(of: page.layoutDOT), avatars: call.has(.avatars))
      try store.makeFile(atPath: path) { try Array(html.utf8).withUnsafeBytes($0.writeBytes) }
      return (page.shown, page.total, hasKinds)
    }
    let everyone = Wording.count(total, hasKinds ? "node" : "character")
    console.note(
      shown == total
        ? "Drew \(everyone) in \(path)."
        : "Drew the \(Wording.grouped(shown)) best-ranked of \(everyone) in \(path). For more, add a larger --limit N."
    )
    guard total == 0 else { return }
    let hint = try call.read(console) {
      try $0.hints.spelling(of: options.filters, onEdges: options.edges.filters)
    }
    if let hint { console.note(hint.forCommand) }
  }
}

extension Call {
  fileprivate func drawingOptions(_ console: Console) throws -> DrawingOptions {
    let named: [String: Coloring] = ["community": .community, "kind": .kind, "studio": .studio]
    return DrawingOptions(
      depth: number(.steps) ?? 1, edges: try edgeSelection(console), filters: try filters(),
      limit: number(.size), colorBy: text(.colorBy).map { named[$0] ?? .field($0) },
      sizeBy: try ranking(.sizeBy), sample: number(.sample), title: text(.title), time: text(.time),
      columns: has(.held) ? columns : nil)
  }
}

extension Option {
  fileprivate static let picture = output("FILE.html, FILE.svg, FILE.png or FILE.pdf")
  fileprivate static let steps = depth("Those within N steps of WHO (default: 1)")
  fileprivate static let size = Option(
    name: "limit", value: "N", kind: .number(minimum: 1),
    help:
      "Draw at most the N best-ranked (default: \(Drawing.defaultLimit), or \(ExplorerPage.defaultLimit) in a page)"
  )
  fileprivate static let colorBy = Option(
    name: "color-by", value: "WHAT",
    help: "community, kind, studio or a field (default: kind if there are several, else community)")
  fileprivate static let sizeBy = Option(
    name: "size-by", value: "MEASURE", kind: .choice(Ranking.allCases.map(\.rawValue)),
    help: "A measure of top (default: pagerank)")
  fileprivate static let title = Option(name: "title", value: "TEXT", help: "A heading for it")
  fileprivate static let time = Option(
    name: "time", value: "KEY", help: "Give the page a slider over this attribute of links")
  fileprivate static let held = columns("The only fields that the page holds; edge.KEY is a link's")
  fileprivate static let avatars = Option(
    name: "avatars", help: "Let the page load avatars over http and https")
}
