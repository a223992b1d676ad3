/// A picture of the graph, or of a part of it, for Graphviz to lay out.
public struct Drawing: Sendable, Hashable, Codable {
  /// Past this many characters a picture is hard to read.
  package static let defaultLimit = 150

  /// The picture in the DOT language. It names its own layout engine, so `dot` renders it.
  public let dot: String
  /// How many characters it shows.
  public let shown: Int
  /// How many there were to choose from. The best-ranked ones are shown.
  public let total: Int
}

extension Drawing {
  init(_ snapshot: Snapshot, _ options: DrawingOptions, progress: AnalysisProgress.Handler?) throws
  {
    let scene = try Scene(
      ChosenGraph(snapshot, options.edges), options, nodeLimit: options.limit ?? Self.defaultLimit,
      progress: progress)
    let key = try ColorKey(ColorKey.coloring(of: scene), of: scene, in: snapshot)
    self.init(
      dot: Picture(scene: scene, key: key).dot, shown: scene.nodes.count, total: scene.total)
  }
}
