extension GraphSnapshot {
  /// Those who state the graph's facts, in order of first appearance. The edits are not among them.
  package func sources() throws -> [GraphSource] { try stored.sources.all() }

  /// What each source says about a node, and last what its edits do.
  package func sources(of id: some CharacterIdentifier) throws -> [SourceStatement] {
    try stored.sources.statements(of: stored.characters.key(of: id.characterID))
  }
}
