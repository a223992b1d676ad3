import CharacterGraphSupport

/// Gives each list of an import the options that fit it.
///
/// An option that names a key fits the lists that have that key. If none has, it fits them all, so
/// that it is still found beyond what was profiled, or else reported.
struct OptionFit {
  let options: ImportOptions
  let lists: [ListProfile]

  private func fits(_ path: String?, _ list: ListProfile) -> Bool {
    guard let path else { return false }
    return list.has(path) || !lists.contains { $0.has(path) }
  }

  func options(for list: ListProfile) -> ImportOptions {
    var fitting = options
    if !fits(options.idParts?.id, list) { fitting.id = nil }
    if !options.name.contains(where: { fits($0, list) }) { fitting.name = [] }
    if !fits(options.source, list) || !fits(options.target ?? options.source, list) {
      fitting.source = nil
    }
    if !fits(options.target, list) || !fits(options.source ?? options.target, list) {
      fitting.target = nil
    }
    if !fits(options.relationFrom, list) { fitting.relationFrom = nil }
    fitting.relations = options.relations.filter { fits(Relation.parts(of: $0).path, list) }
    return fitting
  }

  /// A mapping that was given, with the options that fit its lists.
  func override(_ given: Mapping, of input: InputProfile) -> Mapping {
    var mapping = given
    (mapping.table, mapping.encoding) = (input.mapping.table, input.mapping.encoding)
    guard mapping.dialect != .export, let main = mapping.paths.first else { return mapping }
    func fitting(_ path: String) -> ImportOptions {
      var fitting = input.lists.first { $0.path == path }.map(options(for:)) ?? options
      if path != main { fitting.kind = nil }
      return fitting
    }
    let linkPaths = mapping.dialect == nil ? mapping.links.map(\.path) : []
    for index in mapping.records.indices where !linkPaths.contains(mapping.records[index].path) {
      mapping.records[index].override(with: fitting(mapping.records[index].path))
    }
    for index in mapping.links.indices {
      var options = fitting(mapping.links[index].path)
      if mapping.dialect != nil, index == 0 { (options.relations, options.kind) = ([], nil) }
      mapping.links[index].override(with: options)
    }
    guard options.namesKeys, var table = mapping.table, let list = input.lists.first else {
      return mapping
    }
    CellGuesser.setRoles(in: &table, of: list, read: mapping)
    mapping.table = table
    return mapping
  }
}

extension ListProfile {
  /// Whether the rows have a path, or the start of one that is deeper than they were profiled.
  fileprivate func has(_ path: String) -> Bool {
    self[path] ?? self[FieldPath(path).steps.prefix(2).joined(separator: ".")] != nil
  }
}
