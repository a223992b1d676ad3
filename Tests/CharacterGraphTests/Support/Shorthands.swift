import CharacterGraphCLI
import CharacterGraphSQLite
import CharacterGraphSupport
import Foundation
import Testing

@testable import CharacterGraph

/// Blocking calls on a database, which keep the tests short.
extension Database {
  @discardableResult
  func load(_ texts: String..., options: ImportOptions = .init()) throws -> ImportReport {
    try load(texts.map { Array($0.utf8) }, options: options)
  }

  @discardableResult
  func load(_ files: [[UInt8]], options: ImportOptions = .init()) throws -> ImportReport {
    let sources = files.enumerated().map { ImportInput.bytes($1, name: "\($0 + 1).json") }
    return try importJSON(sources, options: options, cancellation: Cancellation()) { _ in }
  }

  func importJSON(
    _ inputs: [ImportInput], options: ImportOptions, cancellation: Cancellation,
    progress: @escaping (ImportProgress) -> Void
  ) throws -> ImportReport {
    try run([ImportJob(inputs, options: options)], cancellation: cancellation, progress: progress)[
      0]
  }

  /// The error of an import that must fail, and leave everything as it was.
  func refusal(
    _ texts: String..., options: ImportOptions = .init(),
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws -> GraphError {
    let before = try exported()
    let error = try #require(throws: GraphError.self, sourceLocation: sourceLocation) {
      try load(texts.map { Array($0.utf8) }, options: options)
    }
    #expect(try exported() == before, sourceLocation: sourceLocation)
    return error
  }

  @discardableResult
  func edit<Result>(_ body: (borrowing GraphEditor) throws -> Result) throws -> Result {
    try write(WriteRequest()) { try GraphEditor.edit($0, body) }
  }

  func ask<Result>(_ body: (borrowing GraphSnapshot) throws -> Result) throws -> Result {
    try read(Cancellation()) { try body(GraphSnapshot(stored: $0)) }
  }

  /// Each row's columns, joined by "|".
  func sql(_ query: String) throws -> [String] {
    try read(Cancellation()) { snapshot in
      try snapshot.connection.rows(query) { row in
        row.columns.map { row.string($0) ?? "" }.joined(separator: "|")
      }
    }
  }

  /// "id|name|avatar|attributes", in order of id.
  var characters: [String] { get throws { try sql("SELECT * FROM characters ORDER BY id") } }

  /// "source|relation|target|attributes", each list in its order.
  var edges: [String] {
    get throws {
      try sql(
        "SELECT source_id, relation, target_id, attributes FROM edges ORDER BY 1, 2, position")
    }
  }

  func ids(_ query: CharacterQuery) throws -> [CharacterID] {
    try ask { try $0.characters(query) }.map(\.id)
  }

  func friends(_ id: CharacterID, _ relation: String = "friends") throws -> [CharacterID] {
    try ids(.friends(of: id, relation: relation))
  }

  func exported(_ format: ExportFormat = .json) throws -> String {
    try ask { try $0.export(format) }
  }

  func export(_ format: ExportFormat, toPath path: String) throws {
    try Exporter.write(format, from: self, toPath: path, Cancellation())
  }

  var problems: [String] { get throws { try ask { try $0.check() } } }
}

/// A new database in memory, with these documents imported one after another.
func database(_ documents: String..., options: ImportOptions = .init()) throws -> MemoryDatabase {
  let database = try MemoryDatabase()
  for document in documents { try database.load(document, options: options) }
  return database
}

/// A JSON array of the elements that `element` gives for each number.
func array(_ numbers: some Sequence<Int>, _ element: (Int) -> String) -> String {
  "[" + numbers.map(element).joined(separator: ",") + "]"
}

extension GraphError {
  /// Settings are spelled as flags.
  func says(_ parts: String...) -> Bool {
    let text = "\(place?.description ?? ""): \(problem)\n\(remedy ?? "")" as Phrase
    return parts.allSatisfy(text.worded(\.flag).contains)
  }
}

/// Runs SQL on a file as another program would.
func tamper(with path: String, _ script: String) throws {
  try Connection(filename: path, name: path, .creating).execute(script)
}

/// A query's rows as another program sees them, with the type of each value.
func plainRows(at path: String, _ query: String) throws -> [String] {
  try Connection(filename: path, name: path, .existing).rows(query) { row in
    row.columns.map { "\(row.value($0))" }.joined(separator: "|")
  }
}

extension ImportOptions {
  /// The usual options, with those that have no place in the initializer changed.
  static func with(_ change: (inout ImportOptions) -> Void) -> ImportOptions {
    var options = ImportOptions()
    change(&options)
    return options
  }
}

extension Database {
  /// "id|kind|name", in order of id.
  var nodes: [String] { get throws { try sql("SELECT id, kind, name FROM nodes ORDER BY id") } }
}
