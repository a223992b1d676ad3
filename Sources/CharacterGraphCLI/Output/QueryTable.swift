import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

/// Prints the answer to a query, with the filters, order and columns that a call asks for.
struct QueryTable {
  /// A number that a command has for each row, such as a distance.
  struct Figure {
    let title: String
    /// Its key in JSON, if it is there.
    var key: String?
    let values: [CharacterID: Int]
  }

  static let options: [Option] = [.filter, .sort, .reverse, .columns, .most, .database, .json]

  private let call: Call
  private let console: Console
  private let whenEmpty: String
  private let filters: [FieldFilter]
  private let fields: [String]

  init(_ call: Call, _ console: Console, whenEmpty: String) throws {
    self.call = call
    self.console = console
    filters = try call.filters()
    self.whenEmpty = filters.isEmpty ? whenEmpty : "Nothing passes the filter."
    fields = call.texts(.columns).flatMap { $0.split(separator: ",") }.map { String($0).trimmed }
      .filter { $0 != "id" && $0 != "name" }.withoutRepeats()
  }

  /// Whether the call asks for the whole answer as it is.
  var isPlain: Bool { ![.filter, .sort, .reverse, .columns, .most].contains(where: call.has) }

  func print(_ query: CharacterQuery, figure: Figure? = nil, from graph: borrowing GraphSnapshot)
    throws
  {
    var query = query.where(filters)
    if let field = call.text(.sort) { query = query.sorted(by: field) }
    if call.has(.reverse) { query = query.reversed() }
    try graph.validate(query, fields: fields)

    let columns: [Listing.Column] =
      [.id, .name] + (figure.map { [.init(title: $0.title, isNumeric: true)] } ?? [])
      + fields.map { .init(title: $0.uppercased()) }
    try Listing.print(columns, for: call, console, whenEmpty: whenEmpty) { listing in
      try graph.forEachCharacter(in: query, fields: fields, limit: call.number(.most)) {
        character, values in
        let number = figure?.values[character.id]
        let cells = values.map { $0 == .null ? "" : $0.string ?? $0.json }
        try listing.add(character, cells: (number.map { [String($0)] } ?? []) + cells) { json in
          if let key = figure?.key { json.member(key, number) }
          let taken = ["avatarPath", figure?.key, character.kind == .character ? nil : "kind"]
          for (field, value) in zip(fields, values) where !taken.contains(field) {
            json.member(field, RawJSON(value.json))
          }
        }
      }
    }
  }
}

extension Option {
  fileprivate static let most = limit("Print at most N")
  fileprivate static let sort = Option(name: "sort", value: "KEY", help: "Order by this field")
  fileprivate static let reverse = Option(name: "reverse", help: "In the opposite order")
  fileprivate static let columns = Option(
    name: "columns", value: "KEY,KEY", isRepeatable: true, help: "Print these fields too")
}
