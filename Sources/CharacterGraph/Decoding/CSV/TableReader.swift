import CharacterGraphSupport
import StreamingJSON

/// Streams through one table, and hands on its rows in bounded pieces.
struct TableReader {
  private static let exportedNodes = ["id", "name", "avatar_path", "studios", "attributes"]
  private static let exportedEdges = ["src", "dst", "relation", "position", "attributes"]

  let file: String
  let mapping: Mapping
  let options: ImportOptions
  let emit: (Piece.Content) throws -> Void

  /// The mapping of a table that an export wrote, if these are the columns of one.
  static func mappingOfExport(columns names: [String]) -> Mapping? {
    var mapping = Mapping(format: .csv)
    mapping.dialect = .export
    let isOfEdges = [exportedEdges, exportedEdges + ["undirected"]].contains(names)
    if isOfEdges {
      mapping.links = [Mapping.Links(source: "src", target: "dst")]
      mapping.links[0].relationFrom = "relation"
    }
    return isOfEdges || [exportedNodes, exportedNodes + ["kind"]].contains(names) ? mapping : nil
  }

  /// Returns the names of its columns.
  func read(from source: @escaping ByteSource) throws -> [String] {
    let table = mapping.table ?? Mapping.Table()
    var reader = CSVReader(table, chunkSize: options.chunkSize, source: source)
    guard try reader.readHeader(of: table) else {
      throw GraphError(.invalidInput, "\(file) is empty")
    }
    let setting = RecordSetting(isExported: mapping.dialect == .export, isTable: true)
    reader.scanner.keepsLineEnds = setting.isExported
    var rows = CSVTranscoder(columns(reader.names, table), table)
    while try reader.next() {
      if rows.isFull(before: reader.row.line, size: options.batchSize),
        let document = try rows.takeDocument()
      {
        try emit(.records(document, setting))
      }
      try rows.append(reader.row)
    }
    if let document = try rows.takeDocument() { try emit(.records(document, setting)) }
    return reader.names
  }

  private func columns(_ names: [String], _ table: Mapping.Table) -> [CSVTranscoder.Column] {
    let usual: Mapping.Table.Cells = mapping.links.first?.isMatrix == true ? .number : .value
    return names.map { name in
      guard mapping.dialect == .export else {
        return .init(key: name, reading: .cells(table.columns[name] ?? usual))
      }
      return switch name {
      case "avatar_path": .init(key: "avatarPath", reading: .guardedText)
      case "studios", "attributes": .init(key: name, reading: .json)
      case "position": .init(key: name, reading: .ignored)
      default: .init(key: name, reading: .guardedText)
      }
    }
  }
}
