import CharacterGraphSupport

/// Compares the options with the keys that the walkers read, which may lie beyond any profile.
struct OptionCheck {
  let options: ImportOptions
  let mappings: [Mapping]
  let findings: BatchBuilder.Findings
  let report: ImportReport

  /// The options that matched nothing. Throws if going without one would give a wrong graph.
  func unmatchedOptions() throws -> [Setting] {
    guard report.records > 0 else { return [] }
    try requireEssentials()
    let keys = report.keys
    let read = findings.readRelations.union(mappings.flatMap(\.links).compactMap(\.relation?.loose))
    var unmatched = zip(options.relations, Relation.requested(by: options.relations))
      .filter { !read.contains($1.name.loose) }.map { Setting(.relations, $0.0) }
    let hasName = keys.name.contains {
      !Vocabulary.standInKeys.contains($0) || options.name.contains($0)
    }
    if !options.name.isEmpty, !hasName {
      unmatched.append(Setting(.name, options.name.joined(separator: ",")))
    }
    if let path = options.avatar, keys.avatar.isEmpty { unmatched.append(Setting(.avatar, path)) }
    if let path = options.studio, keys.studio.isEmpty { unmatched.append(Setting(.studio, path)) }
    for group in options.numberedKeys where !keys.relations.contains(group.relation) {
      unmatched.append(
        Setting(.numberedKeys, group.relation + "=" + group.prefixes.joined(separator: ",")))
    }
    if let isDirected = options.directed, report.edgeRows == 0, report.dialects.isEmpty {
      unmatched.append(Setting(isDirected ? .directed : .undirected))
    }
    return unmatched
  }

  private func requireEssentials() throws {
    // A mistyped id path would otherwise quietly identify everyone by name.
    if let id = options.idParts?.id, report.keys.id.isEmpty, report.edgeRows < report.records,
      !(report.keys.name + options.name).contains(where: { $0.loose == id.loose })
    {
      throw GraphError(
        .invalidArgument, "no character has an id at \(Wording.clipped(id))",
        advice: "Check the path in \(.id).")
    }
    let hasLinks = !report.dialects.isEmpty || report.edgeRows > 0
    if let key = options.source ?? options.target, !hasLinks {
      throw Self.noEdge(has: key, advice: "Check both \(.source) and \(.target).")
    }
    if let key = options.relationFrom, !findings.hasNamedLinks {
      throw Self.noEdge(has: key, advice: "Check the key in \(.relationFrom).")
    }
  }

  private static func noEdge(has key: String, advice: Phrase) -> GraphError {
    GraphError(.invalidArgument, "no edge in the input has \(Wording.quoted(key))", advice: advice)
  }
}
