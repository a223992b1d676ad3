extension GraphSnapshot {
  /// A picture with a legend, for Graphviz to render.
  public func drawing(
    _ options: DrawingOptions = DrawingOptions(), progress: AnalysisProgress.Handler? = nil
  ) throws -> Drawing {
    try Drawing(stored, options, progress: progress)
  }

  /// A page to explore the graph in, for Graphviz to lay out.
  public func explorer(
    _ options: DrawingOptions = DrawingOptions(), progress: AnalysisProgress.Handler? = nil
  ) throws -> ExplorerPage {
    try ExplorerPage(stored, options, progress: progress)
  }
}

extension CharacterStore {
  /// A picture with a legend, for Graphviz to render.
  public func drawing(
    _ options: DrawingOptions = DrawingOptions(), progress: AnalysisProgress.Handler? = nil
  ) async throws -> Drawing {
    try await read { try $0.drawing(options, progress: progress) }
  }

  /// A picture of everyone within `depth` steps of one character.
  public func drawing(around center: some CharacterIdentifier, depth: Int = 1) async throws
    -> Drawing
  {
    try await drawing(DrawingOptions(center: center.characterID, depth: depth))
  }

  /// A page to explore the graph in, for Graphviz to lay out.
  public func explorer(
    _ options: DrawingOptions = DrawingOptions(), progress: AnalysisProgress.Handler? = nil
  ) async throws -> ExplorerPage {
    try await read { try $0.explorer(options, progress: progress) }
  }
}
