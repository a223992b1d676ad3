import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

extension Command {
  static let count = Command(
    name: "count",
    summary: "Count how many have each value of a field",
    details: "KEY is an attribute, a relation or studios. A list counts for each of its items.",
    operands: [Operand(name: "KEY")],
    options: [.filter, .from, .kind("Count this kind of node"), .most, .database, .json],
    examples: [
      "house": "The houses, largest first",
      "species --where 'age>=18'": "The species among the adults",
    ]
  ) { call, console in
    let (field, query) = (call.operands[0], try call.narrowed(.all.ofKind(call.kind)))
    let (counts, hint) = try call.read(console) { graph in
      try graph.validate(query, fields: [field])
      let counts = try graph.counts(of: field, in: query)
      return (
        counts, counts.isEmpty ? try call.hint(forEmpty: query, in: graph, field: field) : nil
      )
    }
    let bars = Scores(counts.prefix(1).map { Double($0.count) }, by: .degree)
    let columns: [Listing.Column] = [
      .init(title: field.uppercased()), .init(title: "COUNT", isNumeric: true),
      .init(title: "", effect: .cyan),
    ]
    try Listing.print(columns, for: call, console, whenEmpty: "Nobody has it.") { listing in
      for entry in counts.prefix(call.number(.most) ?? .max) {
        let bar = console.isTerminal ? [bars.bar(Double(entry.count))] : []
        try listing.add([entry.value.string ?? entry.value.json, String(entry.count)] + bar) {
          json in
          json.member("value", RawJSON(entry.value.json))
          json.member("count", entry.count)
        }
      }
    }
    hint.map(console.note)
  }
}

extension Option {
  fileprivate static let most = limit("Print at most N values")
}
