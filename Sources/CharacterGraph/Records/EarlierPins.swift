/// A node's edits as format 2 kept them, in its tables and in its exports.
///
/// The node itself had the edited values. A merged node was gone, but for what it had lent.
struct EarlierPins {
  struct FormerSelf {
    /// That of a node which was merged into it. Nil for the node itself, before it was renamed.
    var id: CharacterID?
    var name: String?
    var knownBy: KnownBy
    var prefix: String
    var kind: NodeKind
  }

  var fields: [(field: NodeField, json: String, lender: CharacterID?)] = []
  var links: [(relation: Int, target: NodeKey, isLinked: Bool, lender: CharacterID?)] = []
  var formerSelves: [FormerSelf] = []

  /// Makes them the node's edits, and returns the nodes that were merged into it, with no keys yet.
  func apply(to keeper: inout Dossier) throws -> [Dossier] {
    guard var own = keeper.statements.first else { return [] }
    for (field, json, lender) in fields where lender == nil {
      keeper.edits.fields[field] = .init(json: json)
    }
    keeper.edits.links = links.filter { $0.lender == nil }.map {
      let edge = Edge(target: $0.target, form: .directed, input: .edits)
      return Edits.Link(relation: $0.relation, edge: edge, isLinked: $0.isLinked)
    }
    var merged: [Dossier] = []
    for former in formerSelves {
      guard let id = former.id else {
        own.fields.name = former.name.map(ExactText.init)
        continue
      }
      var dossier = Dossier(key: 0, id: id, prefix: former.prefix, kind: former.kind)
      dossier.statements = [try statement(of: former, takingLoansFrom: &own)]
      dossier.edits.merge = Edits.Merge(keeper: keeper.key, order: merged.count)
      merged.append(dossier)
    }
    keeper.statements[0] = own
    return merged
  }

  private func statement(of former: FormerSelf, takingLoansFrom keeper: inout Statement) throws
    -> Statement
  {
    var statement = Statement(source: keeper.source, input: keeper.input, knownBy: former.knownBy)
    statement.fields = Fields(name: former.name.map(ExactText.init), state: .statedName)
    let members = try Members(keeper.fields.attributes)
    let loans = try fields.filter { field, json, lender in
      guard lender == former.id, field != .name else { return false }
      guard case .attribute(let path) = field else {
        return try keeper.fields.value(of: field) == json
      }
      return try members.value(at: path[...]) == json
    }
    try statement.fields.set(loans.map { ($0.field, $0.json) })
    try keeper.fields.set(loans.map { ($0.field, nil) })
    // The keeper's list keeps these too: whether it has them itself is known when it is next stated.
    for link in links where link.lender == former.id {
      statement[link.relation].items += keeper[link.relation].items.filter {
        $0.target == link.target
      }
    }
    return statement
  }
}
