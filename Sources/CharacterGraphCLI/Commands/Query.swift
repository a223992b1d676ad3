import CharacterGraph
import CharacterGraphQuery
import CharacterGraphSupport

extension Command {
  static let query = Command(
    name: "query",
    summary: "Answer a pattern query, in the style of Cypher",
    details: """
      A node's label is its kind, and its properties are id, name, avatar and its attributes. \
      A query only reads. TEXT may be - for standard input.
      """,
    operands: [Operand(name: "TEXT")],
    options: [.parameter, .explain, .database, .json],
    examples: [
      "'MATCH (a)-[:friends]->(b) RETURN b, count(a) AS fans'": "How many list each",
      "'MATCH (a {name: $n})-->()-->(b) RETURN b' --param n='\"Pim\"'": "Two steps from Pim",
    ]
  ) { call, console in
    let match = try call.patternMatch(call.operands[0], console)
    let cancellation = Cancellation()
    console.onInterrupt(cancellation.cancel)
    let hints = try call.read(console) { graph in
      do {
        let answer = try graph.answer(match, cancellation: cancellation)
        guard !call.has(.explain) else {
          try answer.printPlan(for: call, console)
          return [String]()
        }
        return try call.has(.json)
          ? answer.printJSON(to: console) : answer.printTable(call, console)
      } catch {
        throw console.pointing(at: error, in: match)
      }
    }
    try console.output.flush()
    hints.forEach(console.note)
  }
}

extension PatternAnswer {
  /// Now and then it waits for whoever reads the output. An answer may have no end, and what is
  /// not read is set aside on disk.
  private func forEachRow(pacedBy console: Console, _ body: ([QueryValue]) throws -> Void) throws
    -> [String]
  {
    var count = 0
    return try forEachRow { row in
      try body(row)
      count += 1
      if count.isMultiple(of: 200_000) { try console.finishOutput() }
    }
  }

  fileprivate func printPlan(for call: Call, _ console: Console) throws {
    guard !call.has(.json) else {
      return try console.printObject { $0.member("plan", explanation) }
    }
    for line in explanation { try console.output.line(line.printable) }
  }

  /// Nothing is printed until there is a row or an end, so an early error leaves no half of it.
  fileprivate func printJSON(to console: Console) throws -> [String] {
    let json = console.output.jsonWriter()
    var count = 0
    func begin() {
      json.begin(.object)
      json.member("columns", columns)
      json.begin(.array, "rows")
    }
    let hints = try forEachRow(pacedBy: console) { row in
      if count == 0 { begin() }
      count += 1
      json.breakLine(indent: "  ")
      try write(.list(row), to: json)
    }
    if count == 0 { begin() } else { json.breakLine() }
    try json.end(.array)
    try json.end(.object)
    json.endLine()
    return hints
  }

  fileprivate func printTable(_ call: Call, _ console: Console) throws -> [String] {
    var hints: [String] = []
    let titles = columns.map { Listing.Column(title: $0, isNumeric: nil) }
    try Listing.print(titles, for: call, console, whenEmpty: "No rows.") { listing in
      hints = try forEachRow(pacedBy: console) { row in
        let cells = try row.map { $0.isNull ? "" : try text(of: $0) }
        try listing.add(cells) { _ in }
      }
    }
    return hints
  }
}

extension Option {
  fileprivate static let explain = Option(
    name: "explain", help: "Print the plan, and do not run it")
}
