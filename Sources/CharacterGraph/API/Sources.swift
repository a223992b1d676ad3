extension GraphSnapshot {
  /// Those who state the graph's facts, in order of first appearance. The edits are not among them.
  public func sources() throws -> [GraphSource] { try stored.sources.all() }

  /// In order of first appearance. Unlike `sources`, it counts nothing, so it is quick in any store.
  package func namedSources() throws -> [NamedSource] {
    try stored.sources.table().sources.sorted { $0.key < $1.key }.compactMap { _, source in
      source.recipe.map { NamedSource(name: source.name, recipe: $0) }
    }
  }

  /// What each source says about a node, and last what its edits do.
  public func sources(of id: some CharacterIdentifier) throws -> [SourceStatement] {
    try stored.sources.statements(of: stored.characters.key(of: id.characterID))
  }
}
