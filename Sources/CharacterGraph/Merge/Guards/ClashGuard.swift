import CharacterGraphSupport

/// Notices two things under one id, such as the first film and the first person.
struct ClashGuard {
  /// The first few nodes that one relation's mentions name, each with the name given.
  private struct Mentions {
    let relation: Relation
    var names: [NodeIndex: String] = [:]
  }

  private static let mentionsKept = 1000

  private var first: GraphError?
  private var mentions: [Int: Mentions] = [:]

  /// What a stored node's attributes say it is.
  static func storedCollection(of node: NodeIndex, _ nodes: inout NodeTable) throws -> String? {
    AttributeLog.read(try nodes.knownAttributes(node), RecordSigns.collection)
  }

  /// Compares what a record or a mention says it is with what its node is.
  mutating func compare(
    _ character: RecordBatch.Appearance, of collection: KindRules.Collection, in space: SpaceIndex,
    with index: NodeIndex, _ kinds: borrowing KindRules, _ batch: borrowing RecordBatch,
    _ places: inout PlaceFinder, _ draft: inout Draft
  ) throws {
    let node = draft.nodes[index]
    if collection != 0 { draft.nodes[index].collection = collection }
    let isOtherKind =
      character.isRecord && draft.nodes.kind(index) != draft.nodes.spaces[space].kind
    guard first == nil, node.knownBy == .id, !character.idIsURL,
      isOtherKind || (collection != 0 && collection != node.collection)
    else { return }
    let (name, ownName) = (
      character.name.span.map { batch[$0].string }, draft.nodes.name(index)?.string
    )
    guard name == nil || name?.folded != ownName?.folded else { return }
    let own =
      try isOtherKind
      ? draft.nodes.kind(index).name
      : node.collection == 0
        ? Self.storedCollection(of: index, &draft.nodes) : kinds.name(of: node.collection)
    let other = isOtherKind ? draft.nodes.spaces[space].kind.name : kinds.name(of: collection)
    guard let own, !KindRules.areAlike(own, other) else { return }

    func describe(_ type: String, _ name: String?) -> String {
      Wording.clipped(type) + (name.map { " " + Wording.quoted($0) } ?? "")
    }
    let remedy: Phrase =
      if isOtherKind || (draft.options.allRelations && draft.options.kind == nil) {
        "To keep both, add \(.prefix, "TEXT"), or give the records another \(.kind)."
      } else if node.marks.contains(.described) || !character.isRecord {
        draft.options.kind == nil
          ? "To give each its own kind, add \(.allRelations)."
          : "To give each its own kind, use \(.allRelations) in place of \(.kind)."
      } else {
        "To keep both, add \(.kind, other)."
      }
    first = GraphError(
      .refused,
      "two things have the id \(Wording.clipped(draft.nodes.id(index).owned.description)): "
        + "the \(describe(other, name)) here, and the \(describe(own, ownName))",
      advice: remedy + " If they are one, add \(.force).",
      at: SourcePlace(places.place(at: character.offset), files: draft.files))
  }

  mutating func noteMention(
    of node: NodeIndex, named name: Bytes, in relation: Int, _ parcel: Parcel
  ) {
    guard mentions[relation]?.names.count ?? 0 < Self.mentionsKept else { return }
    mentions[relation, default: Mentions(relation: parcel.relations[relation])].names[node] =
      name.string
  }

  /// The refusal that the whole input has earned, if any.
  func verdict(_ draft: inout Draft) throws -> GraphError? {
    if let first { return first }
    for (_, list) in mentions.sorted(by: { $0.key < $1.key }) where list.relation.targetKind == nil
    {
      let met = list.names.compactMap {
        node, mentioned -> (node: NodeIndex, mentioned: String, own: String)? in
        guard draft.nodes[node].state.contains(.hasRecord) else { return nil }
        return draft.nodes.name(node).map { (node, mentioned, $0.string) }
      }
      guard met.count >= 2, !met.contains(where: { $0.mentioned.folded == $0.own.folded }),
        let example = met.min(by: { $0.node < $1.node })
      else { continue }
      let (key, kind) = (
        list.relation.path ?? list.relation.name, NodeKind(naming: list.relation.name)
      )
      return GraphError(
        .refused,
        "the ids in \(Wording.clipped(key)) are not those of the records: "
          + "\(Wording.clipped(draft.nodes.id(example.node).owned.description)) is "
          + "\(Wording.quoted(example.mentioned)) there, and \(Wording.quoted(example.own)) in its record",
        advice:
          "To make them another kind, use \(.relations, "\(key)=\(kind)"). If they are one, add \(.force)."
      )
    }
    return nil
  }
}
