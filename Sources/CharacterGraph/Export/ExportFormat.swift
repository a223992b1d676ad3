import CharacterGraphSupport

/// A format that the graph can be written in.
public struct ExportFormat: Sendable, Hashable {
  enum Kind: String {
    case json, jsonl, csv, graphml, dot, mermaid
  }

  let kind: Kind
  var guardsFormulas = true
  var filters: [FieldFilter] = []
  var edges = EdgeSelection.all
  var isUndirected = false

  /// The studios, results and friends document. Importing it gives the same graph again.
  public static let json = ExportFormat(kind: .json)
  /// A character a line.
  public static let jsonLines = ExportFormat(kind: .jsonl)
  /// A folder with `nodes.csv` and `edges.csv`. Text that a spreadsheet would run gets a `'`.
  public static let csv = ExportFormat(kind: .csv)
  /// As `csv`, with all text as it is.
  public static let rawCSV = ExportFormat(kind: .csv, guardsFormulas: false)
  /// For Gephi and NetworkX.
  public static let graphML = ExportFormat(kind: .graphml)
  /// For Graphviz.
  public static let dot = ExportFormat(kind: .dot)
  /// A flowchart for a Markdown page.
  public static let mermaid = ExportFormat(kind: .mermaid)

  /// One for each name.
  package static let allCases = [json, jsonLines, csv, graphML, dot, mermaid]

  /// The name that the command takes.
  package var name: String { kind.rawValue }

  /// This format, for only the nodes that pass the filters and the edges between them.
  public func `where`(_ filters: [FieldFilter]) -> ExportFormat {
    var format = self
    format.filters += filters
    return format
  }

  /// This format, for only the links that `edges` chooses and their ends. With a source and no
  /// other choice, it keeps all that source's nodes.
  public func along(_ edges: EdgeSelection) -> ExportFormat {
    var format = self
    format.edges = edges
    return format
  }

  /// This format, with a mutual pair written once, and with no direction where it can say so.
  public var undirected: ExportFormat {
    var format = self
    format.isUndirected = true
    return format
  }

  /// The format that a file's extension stands for.
  package static func forFile(_ path: String) -> ExportFormat? {
    let others: [String: ExportFormat] = ["ndjson": jsonLines, "gv": dot, "mmd": mermaid]
    let suffix = FilePaths.fileExtension(of: path)
    return others[suffix] ?? allCases.first { $0.name == suffix }
  }
}
