import CharacterGraphSupport

// What the options change in a mapping. The caller leaves out those that do not fit the list.

extension Mapping.Records {
  mutating func override(with options: ImportOptions) {
    func name(_ part: Part, if isGiven: Bool) {
      if isGiven { usualKeys.removeAll { $0 == part } }
    }
    name(.id, if: options.id != nil)
    name(.name, if: !options.name.isEmpty)
    name(.avatar, if: options.avatar != nil)
    name(.studio, if: options.studio != nil)
    if let parts = options.idParts { (idScope, id) = parts }
    if !options.name.isEmpty { self.name = options.name }
    (avatar, studio) = (options.avatar ?? avatar, options.studio ?? studio)
    kind = options.kind ?? kind
    numbered = (options.numberedKeys + numbered).withoutRepeats()
    if options.allRelations { references = .named }
    for relation in Relation.requested(by: options.relations) {
      let path = relation.path ?? relation.name
      let isSame = { (field: Mapping.RelationField) in
        field.name.loose == relation.name.loose || field.path.loose == path.loose
      }
      var field = Mapping.RelationField(name: relation.name, path: path, kind: relation.targetKind)
      if let old = relations.first(where: isSame) {
        (field.split, field.holdsRecords) = (old.split, old.holdsRecords)
      }
      relations.removeAll(where: isSame)
      relations.append(field)
    }
    guard let split = options.split else { return }
    studioSplit = split
    for index in relations.indices { relations[index].split = split }
  }
}

extension Mapping.Links {
  mutating func override(with options: ImportOptions) {
    if let source = options.source, let target = options.target {
      (self.source, self.target, between, isMatrix) = (source, target, nil, false)
    }
    if options.relations.count == 1, let named = Relation.requested(by: options.relations).first {
      (relation, relationFrom, targetKind) = (named.name, nil, named.targetKind ?? targetKind)
    }
    relationFrom = options.relationFrom ?? relationFrom
    directed = options.directed ?? directed
    ends = options.ends ?? ends
    kind = options.kind ?? kind
  }
}

extension ImportOptions {
  /// Whether any option names a key, and so may fit some lists and not others.
  var namesKeys: Bool {
    id ?? source ?? target ?? relationFrom != nil || !name.isEmpty || !relations.isEmpty
  }

  /// `id` as its one path, or as `SCOPE,PATH`.
  var idParts: (scope: String?, id: String)? {
    guard let id else { return nil }
    let parts = id.split(separator: ",").map { String($0).trimmed }
    return parts.count == 2 ? (parts[0], parts[1]) : (nil, id)
  }
}
