import CharacterGraphSupport

/// A page for exploring the graph: one HTML file that needs no network.
///
/// Graphviz places its nodes beforehand:
///
///     let page = try await store.explorer()
///     let plain = try run("dot", "-Tplain", input: page.layoutDOT)
///     let html = try page.html(layout: plain)
public struct ExplorerPage: Sendable {
  /// Past this many nodes, or ten times as many edges, the best-ranked are shown.
  package static let defaultLimit = 10_000

  private let content: ExplorerContent

  /// How many nodes it shows.
  public var shown: Int { content.scene.nodes.count }
  /// How many there were to choose from.
  public var total: Int { content.scene.total }
  /// What Graphviz is to lay out. It names its own engine, and holds no text from the graph.
  public var layoutDOT: String { ExplorerLayout(scene: content.scene).dot }

  init(_ snapshot: Snapshot, _ options: DrawingOptions, progress: AnalysisProgress.Handler?) throws
  {
    let limit = options.limit ?? Self.defaultLimit
    let edgeLimit = 10 * min(max(limit, Self.defaultLimit), .max / 10)
    let graph = try ChosenGraph(snapshot, options.edges)
    let columns = try PageColumns(options, graph)
    let scene = try Scene(
      graph, options, nodeLimit: limit, edgeLimit: edgeLimit, progress: progress)
    content = try ExplorerContent(scene, columns, in: snapshot)
  }

  /// The whole page. Throws `.invalidInput` if the layout is not that of `layoutDOT`.
  ///
  /// - Parameters:
  ///   - layout: What `dot -Tplain` prints for `layoutDOT`.
  ///   - avatars: Whether the page loads the avatars that are http or https addresses.
  public func html(layout: String, avatars: Bool = false) throws -> String {
    let discs = try ExplorerLayout(scene: content.scene).discs(in: layout)
    // With no "<" in it, nothing in the data can end its element or start a comment.
    let data = try content.json(discs: discs, avatars: avatars).replacingScalars {
      $0 == "<" ? $0.escape : nil
    }
    // The data goes in last, so that it is never searched for a blank.
    return EmbeddedExplorer.indexHTML
      .replacing("{{images}}", with: avatars ? "data: http: https:" : "data:")
      .replacing("\"{{data}}\"", with: data)
  }
}
