/// What an import would give, as far as the profiles show.
struct Forecast {
  /// How many nodes the records describe.
  var nodes = 0
  /// How many would be made only because something refers to them, among records of their kind.
  var placeholders = 0
  /// The rows that could not be read, or whose fields a later row would overwrite.
  var lostRows = 0
}

extension MappingGuesser {
  /// Meaningful once `guess()` has succeeded.
  var forecast: Forecast {
    var forecast = Forecast()
    let byKind = Dictionary(grouping: lists.filter(\.holdsRecords), by: \.kind)
    var unknown: [NodeKind: Set<String>] = [:]
    func refer(to values: [String], _ kind: NodeKind) {
      guard let records = byKind[kind] else { return }
      unknown[kind, default: []].formUnion(
        values.filter { value in !records.contains { $0.has(value) } && !store.has(value, kind) })
    }
    for (index, list) in lists.enumerated() where list.isRead {
      if let links = list.links {
        let (ends, kind) = (endColumns(of: index), links.kind ?? .character)
        forecast.lostRows +=
          ends.filter(\.isSingle).map { list.rowCount - $0.cells.count }.max() ?? 0
        guard list.isWhole, !areIndexes(index) else { continue }
        for (end, kind) in zip(ends, [kind, links.targetKind ?? kind]) {
          refer(to: end.distinct, kind)
        }
        continue
      }
      for field in list.records.relations where !field.isGuess && list.isWhole {
        let cells = list.profile[field.path]?.distinct ?? []
        refer(to: cells.flatMap { $0.parts(between: field.split) }, field.kind ?? list.kind)
      }
    }
    forecast.placeholders = unknown.values.reduce(0) { $0 + $1.count }
    for records in byKind.values {
      forecast.nodes += records.reduce(0) { $0 + max($1.ids.count, $1.names.count) }
      forecast.lostRows += overwrittenRows(in: records)
    }
    for list in byKind.values.joined() where !isNodes(list) {
      forecast.lostRows += zip(list.rowIDs, list.rowNames).count { $0 == nil && $1 == nil }
    }
    return forecast
  }

  /// The rows that give an id another value than an earlier row did, in a field that is no list.
  private func overwrittenRows(in lists: [ListGuess]) -> Int {
    var values: [String: [String: String]] = [:]
    var (seen, count) = (Set<String>(), 0)
    let repeated = Set(
      lists.flatMap(\.scopedIDs).compactMap(\.self).filter { !seen.insert($0).inserted })
    for list in lists where !repeated.isEmpty {
      let (ids, relations) = (list.scopedIDs, Set(list.records.relations.map(\.path)))
      var rows = Set<Int>()
      for column in list.profile.plainColumns where !relations.contains(column.path) {
        for cell in column.cells {
          guard let id = ids[cell.row], repeated.contains(id) else { continue }
          let earlier = values[column.loosePath, default: [:]].updateValue(cell.value, forKey: id)
          if earlier ?? cell.value != cell.value { rows.insert(cell.row) }
        }
      }
      count += rows.count
    }
    return count
  }
}

extension ListGuess {
  fileprivate var scopedIDs: [String?] {
    guard let scope = records.idScope.flatMap({ profile[$0] }) else { return rowIDs }
    return zip(scope.byRow(rowCount), rowIDs).map { scope, id in id.map { "\(scope ?? ""):\($0)" } }
  }
}
